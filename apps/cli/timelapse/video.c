#include "timelapse/video.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "earthshine/fields.h"
#include "native/output_file.h"

#define FRAMES_ARE_KEPT "Any frames are kept, and the same command goes on from them"

bool video_is_named(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".mp4") == 0;
}

frame_names video_frames(const char *path) {
    frame_names names = {.after = ".png", .digits = 7};
    snprintf(names.before, sizeof names.before, "%s.frames/", path);
    return names;
}

/* Starts ffmpeg, with no shell. Its output goes to `output`, and its messages to our stderr. */
static es_status start_ffmpeg(const char *const *arguments, int output, pid_t *child, es_error *error) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    const int cause = posix_spawnp(child, "ffmpeg", &files, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    if (!cause) return ES_OK;
    return es_fail(
        error, ES_IO,
        "cannot start ffmpeg: %s. Install it (sudo apt-get install ffmpeg), or write numbered frames",
        strerror(cause));
}

/* Runs it to its end, and counts the lines of its output that are not comments. */
static es_status run_ffmpeg(const char *const *arguments, int *lines, es_error *error) {
    int ends[2], outcome = 0;
    if (pipe2(ends, O_CLOEXEC) != 0) return es_fail(error, ES_IO, "cannot start ffmpeg: %s", strerror(errno));
    pid_t child = 0;
    const es_status started = start_ffmpeg(arguments, ends[1], &child, error);
    close(ends[1]);
    char text[BUFSIZ], before = '\n';
    *lines = 0;
    for (ssize_t size = 0; (size = read(ends[0], text, sizeof text)) > 0;)
        for (ssize_t at = 0; at < size; before = text[at++]) *lines += before == '\n' && text[at] != '#';
    close(ends[0]);
    ES_TRY(started);
    if (waitpid(child, &outcome, 0) == child && WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0) return ES_OK;
    return es_fail(error, ES_IO, "ffmpeg failed. " FRAMES_ARE_KEPT);
}

/* ffmpeg exits with 0 when the disk fills, so the only proof is that every frame can be read back from it.
 * `url` is the draft's. */
static es_status prove_whole(const output_file *file, const char *url, int frames, es_error *error) {
    int decoded = 0;
    // clang-format off
    const char *const decode[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-err_detect", "explode", "-f", "mp4", "-i", url,
        "-vsync", "passthrough", "-f", "framecrc", "-", NULL};
    // clang-format on
    if (file->draft != OUTPUT_DIRECT && fsync(fileno(file->stream)) == 0 &&
        run_ffmpeg(decode, &decoded, NULL) == ES_OK && decoded == frames)
        return ES_OK;
    return es_fail(error, ES_IO, "%s could not be written whole; is the disk full? " FRAMES_ARE_KEPT,
                   file->path);
}

es_status video_check(const char *path, es_view *view, es_error *error) {
    const char *size = es_view_get(view, "size");
    char *times = NULL;
    if (strtol(size, &times, 10) % 2 || strtol(times + 1, NULL, 10) % 2)
        return es_fail(error, ES_BAD_INPUT,
                       "size: %s is not accepted; a video needs an even width and height", size);
    output_file file;
    ES_TRY(es_output_open(&file, path, error));
    es_output_abandon(&file);
    int lines = 0;
    return run_ffmpeg((const char *[]){"ffmpeg", "-version", NULL}, &lines, error);
}

/* "file:" keeps ffmpeg from reading a name as an option or a URL. */
static void input_pattern(const frame_names *names, char pattern[3 * PATH_MAX]) {
    char *out = stpcpy(pattern, "file:");
    for (const char *at = names->before; *at; at++) {
        if (*at == '%') *out++ = '%';
        *out++ = *at;
    }
    snprintf(out, PATH_MAX / 2, "%%0%dd%s", names->digits, names->after);
}

es_status video_encode(const char *path, es_view *first, int frames, double frames_per_s, es_error *error) {
    const frame_names names = video_frames(path);
    char input[3 * PATH_MAX], output[2 * PATH_MAX], rate[ES_NUMBER_TEXT], count[ES_NUMBER_TEXT];
    char comment[16 * ES_FIELD_TEXT];
    const bool is_p3 = strcmp(es_view_get(first, "gamut"), "p3") == 0;
    const bool has_link = strcmp(es_view_get(first, "metadata"), "on") == 0;
    snprintf(comment, sizeof comment, "comment=%s", has_link ? es_view_link(first) : "");
    output_file file;
    ES_TRY(es_output_open(&file, path, error));
    input_pattern(&names, input);
    snprintf(output, sizeof output, "file:%s", file.draft_path);
    es_number_text(frames_per_s, rate);
    snprintf(count, sizeof count, "%d", frames);
    int lines = 0;
    // clang-format off
    es_status status = run_ffmpeg((const char *[]){
        "ffmpeg", "-loglevel", "error", "-xerror", isatty(STDERR_FILENO) ? "-stats" : "-nostats", "-y",
        "-f", "image2", "-framerate", rate, "-start_number", "1", "-i", input, "-frames:v", count,
        "-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace", "bt709",
        "-color_primaries", is_p3 ? "smpte432" : "bt709", "-color_trc", "iec61966-2-1",
        "-c:v", "libx264", "-crf", "17", "-metadata", comment,
        "-movflags", "+faststart", "-f", "mp4", output, NULL}, &lines, error);
    // clang-format on
    if (status == ES_OK) status = prove_whole(&file, output, frames, error);
    if (status != ES_OK) {
        es_output_abandon(&file);
        return status;
    }
    ES_TRY(es_output_commit(&file, error));
    for (int number = 1; number <= frames; number++) unlink(frame_name(&names, number, input));
    rmdir(names.before);
    return ES_OK;
}
