/* A host's own spheres, lit by Earthshine's cube and Sun, while street lamps fade in at dusk.
 *
 *     street_lamps dusk.ppm
 *
 * writes four frames, one above the other, and prints the light in each. */
#include <GLES3/gl3.h>
#include <earthshine/headless.h>
#include <earthshine/lighting.h>
#include <earthshine/native.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 200, FRAMES = 4, CUBE_SIDE = 64 };

static const double LAMP_CD = 400;

static const char *const VERTEX =
    "#version 300 es\n"
    "out vec2 place;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
    "    place = corner * vec2(-0.96, -0.3);\n" /* looking along +Z, with the top row first */
    "    gl_Position = vec4(corner, 0.0, 1.0);\n"
    "}\n";

/* Spheres from mirror to matte on a pavement, traced so that the example needs no meshes. */
static const char *const FRAGMENT =
    "#version 300 es\n"
    "precision highp float;\n"
    "uniform highp samplerCube cube;\n"
    "uniform float cube_cd_m2, last_level, lamp_cd, exposure;\n"
    "uniform vec3 to_sun, sun_lux;\n"
    "in vec2 place;\n"
    "out vec4 colour;\n"
    "const vec3 EYE = vec3(0.0, 1.1, -5.0), SODIUM = vec3(1.4, 0.93, 0.45);\n"
    "vec3 ball(int index) { return vec3(2.1 - 1.4 * float(index), 0.55, 0.0); }\n"
    "vec3 lamp(int index) { return vec3(3.2 - 6.4 * float(index), 2.1, -0.5); }\n"
    "vec3 around(vec3 toward, float roughness) {\n"
    "    return textureLod(cube, toward, roughness * last_level).rgb * cube_cd_m2;\n"
    "}\n"
    "float reach(vec3 from, vec3 ray, vec3 centre, float radius) {\n"
    "    float along = dot(centre - from, ray);\n"
    "    float chord = radius * radius + along * along - dot(centre - from, centre - from);\n"
    "    return chord > 0.0 && along > 0.0 ? along - sqrt(chord) : 1e9;\n"
    "}\n"
    "vec3 lit(vec3 point, vec3 normal, vec3 toward, vec3 lux) {\n"
    "    for (int index = 0; index < 4; index++)\n"
    "        if (reach(point, toward, ball(index), 0.549) < 1e9) return vec3(0.0);\n"
    "    return lux * max(dot(normal, toward), 0.0) / 3.14159;\n"
    "}\n"
    "vec3 matte(vec3 point, vec3 normal) {\n"
    "    vec3 light = around(normal, 1.0) + lit(point, normal, to_sun, sun_lux);\n"
    "    for (int index = 0; index < 2; index++) {\n"
    "        vec3 away = lamp(index) - point;\n"
    "        light += lit(point, normal, normalize(away), SODIUM * lamp_cd / dot(away, away));\n"
    "    }\n"
    "    return light;\n"
    "}\n"
    "void main() {\n"
    "    vec3 ray = normalize(vec3(place, 1.0)), light = around(ray, 0.0);\n"
    "    if (ray.y < 0.0) light = 0.2 * matte(EYE - ray * EYE.y / ray.y, vec3(0.0, 1.0, 0.0));\n"
    "    for (int index = 0; index < 4; index++) {\n"
    "        float span = reach(EYE, ray, ball(index), 0.55), roughness = float(index) / 3.0;\n"
    "        vec3 point = EYE + ray * span, normal = normalize(point - ball(index));\n"
    "        if (span < 1e9)\n"
    "            light = 0.8 * mix(around(reflect(ray, normal), roughness), matte(point, normal), "
    "roughness);\n"
    "        if (index < 2 && reach(EYE, ray, lamp(index), 0.1) < 1e9)\n"
    "            light = 0.5 * around(-ray, 1.0) + SODIUM * lamp_cd / 0.03;\n"
    "    }\n"
    "    colour = vec4(pow(1.0 - exp(-light * exposure), vec3(1.0 / 2.2)), 1.0);\n"
    "}\n";

static GLuint make_program(void) {
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, stage ? &FRAGMENT : &VERTEX, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

static GLuint make_framebuffer(void) {
    GLuint framebuffer, pixels;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT * FRAMES);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    return framebuffer;
}

static void draw(GLuint program, const es_lighting *lighting, const es_daylight *day) {
    const es_sky_light *sun = &day->sun;
    const double lux = sun->lux_above_air, lamp_cd = LAMP_CD * day->night;
    const double mean_lx = day->illuminance_lx + 0.2 * sun->lux + 0.1 * lamp_cd;
    glUseProgram(program);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_CUBE_MAP, lighting->cube);
    glUniform1f(glGetUniformLocation(program, "cube_cd_m2"), (float)lighting->cd_m2_per_unit);
    glUniform1f(glGetUniformLocation(program, "last_level"), (float)(lighting->levels - 1));
    glUniform1f(glGetUniformLocation(program, "lamp_cd"), (float)lamp_cd);
    glUniform1f(glGetUniformLocation(program, "exposure"), (float)(2 / mean_lx));
    glUniform3f(glGetUniformLocation(program, "to_sun"), (float)sun->direction.x, (float)sun->direction.y,
                (float)sun->direction.z);
    glUniform3f(glGetUniformLocation(program, "sun_lux"), (float)(lux * sun->colour.r),
                (float)(lux * sun->colour.g), (float)(lux * sun->colour.b));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* The view's pictures are never drawn here: it only says where and when the scene is. */
static es_status draw_evening(es_view *view, es_error *error) {
    const double hours[FRAMES] = {17, 19.3, 19.8, 20.2};
    const GLuint program = make_program(), framebuffer = make_framebuffer();
    es_status status = es_view_set_json(view,
                                        "{\"site\": \"38.7,-9.1,60\", \"zone\": \"+01:00\", \"time\": "
                                        "\"2025-09-21 12:00\", \"terrain\": \"off\"}",
                                        error);
    for (int frame = 0; frame < FRAMES && status == ES_OK; frame++) {
        es_lighting lighting = {.size = sizeof lighting};
        es_daylight day = {.size = sizeof day};
        status = es_transport_scrub(es_view_transport(view), hours[frame], error);
        if (status == ES_OK) status = es_view_lighting(view, CUBE_SIDE, 0, &lighting, &day, error);
        if (status != ES_OK) break;
        printf("%5.2f h  %-9s %9.1f lx  lamps %.2f\n", hours[frame], es_day_phase_name(day.phase),
               day.illuminance_lx, day.night);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, frame * HEIGHT, WIDTH, HEIGHT);
        draw(program, &lighting, &day);
    }
    return status;
}

static bool write_ppm(const char *path) {
    static unsigned char pixels[WIDTH * HEIGHT * FRAMES][4];
    glReadPixels(0, 0, WIDTH, HEIGHT * FRAMES, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT * FRAMES);
    for (int pixel = 0; pixel < WIDTH * HEIGHT * FRAMES; pixel++) fwrite(pixels[pixel], 3, 1, file);
    return fclose(file) == 0;
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "dusk.ppm";
    es_error error;
    es_headless *context = NULL;
    es_host *host = NULL;
    es_world *world = NULL;
    es_view *view = NULL;
    const bool drawn = es_headless_open(&context, &error) == ES_OK &&
                       es_native_host_open(NULL, &host, &error) == ES_OK &&
                       es_world_open(host, &world, &error) == ES_OK &&
                       es_view_open(world, &view, &error) == ES_OK && draw_evening(view, &error) == ES_OK;
    const bool written = drawn && write_ppm(path);
    if (!drawn) fprintf(stderr, "%s\n", error.message);
    if (drawn && !written) perror(path);
    es_view_close(view);
    es_world_close(world);
    es_native_host_close(host);
    es_headless_close(context);
    return written ? 0 : 1;
}
