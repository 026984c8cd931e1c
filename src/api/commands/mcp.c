#include "api/commands/mcp.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

#define META "io.modelcontextprotocol/"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    UNSUPPORTED_VERSION = -32022,
    CACHE_MS = 3600000,
};

/* The first is named by each request. The others are agreed by `initialize`. */
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2024-11-05"};

static const char instructions[] = "Earthshine is a planetarium with one camera. Move it with go_to, frame "
                                   "or stand_on, set its lens and the weather with "
                                   "scene_edit, and see the result with take_picture. Each view has a link, "
                                   "which open_picture restores. Worlds marked "
                                   "projected are worked out from their star and have not been observed.";

typedef struct exchange {
    const es_mcp *server;
    const cJSON *params;
    bool stateless;
    int code; /* of a protocol error, which `error` then describes */
    es_error error;
    cJSON *data;
} exchange;

#define refuse(talk, error_code, ...)                                                                        \
    ((talk)->code = (error_code), es_describe(&(talk)->error, ES_BAD_INPUT, __VA_ARGS__), (cJSON *)NULL)

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void attach(cJSON *object, const char *key, cJSON *value) {
    if (!cJSON_AddItemToObjectCS(object, key, value)) cJSON_Delete(value);
}

static cJSON *server_info(void) {
    cJSON *info = cJSON_CreateObject();
    cJSON_AddStringToObject(info, "name", "earthshine");
    cJSON_AddStringToObject(info, "title", "Earthshine");
    cJSON_AddStringToObject(info, "version", EARTHSHINE_VERSION);
    return info;
}

static cJSON *introduction(void) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddObjectToObject(cJSON_AddObjectToObject(result, "capabilities"), "tools");
    cJSON_AddStringToObject(result, "instructions", instructions);
    return result;
}

static cJSON *cacheable(cJSON *result) {
    cJSON_AddNumberToObject(result, "ttlMs", CACHE_MS);
    cJSON_AddStringToObject(result, "cacheScope", "public");
    return result;
}

static cJSON *discover(exchange *talk) {
    cJSON *result = cacheable(introduction());
    attach(result, "supportedVersions", cJSON_CreateStringArray(versions, ES_COUNT(versions)));
    talk->stateless = true;
    return result;
}

static cJSON *initialize(exchange *talk) {
    const char *asked = cJSON_GetStringValue(member(talk->params, "protocolVersion")), *agreed = versions[1];
    if (!asked) return refuse(talk, INVALID_PARAMS, "initialize needs a protocolVersion");
    for (int i = 1; i < ES_COUNT(versions); i++)
        if (strcmp(asked, versions[i]) == 0) agreed = versions[i];
    cJSON *result = introduction();
    cJSON_AddStringToObject(result, "protocolVersion", agreed);
    attach(result, "serverInfo", server_info());
    return result;
}

static cJSON *ping(exchange *talk) {
    (void)talk;
    return cJSON_CreateObject();
}

/* Checks the size and leaves the picture to be taken in the view's `trial`. */
static es_status describe_picture(es_call *call) {
    es_view *view = call->view;
    const es_settings *asked = &view->request.settings;
    if (asked->width * asked->height > ES_MOST_MCP_PIXELS)
        return es_fail(call->error, ES_BAD_INPUT,
                       "size: %dx%d is not accepted; give up to %d pixels, as 1920x1200 is. `earthshine "
                       "render --picture LINK` takes larger ones",
                       asked->width, asked->height, ES_MOST_MCP_PIXELS);
    const int width = view->picture.settings.width, height = view->picture.settings.height;
    view->picture.settings.width = asked->width;
    view->picture.settings.height = asked->height;
    view->trial = view->picture;
    const es_status status = es_describe_view(call);
    view->picture.settings.width = width;
    view->picture.settings.height = height;
    return status;
}

static const es_verb take_picture = {
    "take_picture", "Renders the present view, and describes what is in it.", ES_VERB_READS,
    (const es_argument[]){{.field = {.key = "format",
                                     .type = ES_FIELD_CHOICE,
                                     .choices = "jpeg|png",
                                     .initial = "jpeg",
                                     .help = "Of the image"}},
                          {.setting = "size", .field = {.help = "In pixels, up to 1920x1200 in all"}},
                          {0}},
    .run = describe_picture};

static cJSON *tool_description(const es_verb *verb) {
    cJSON *tool = es_verb_description(verb), *hints = cJSON_AddObjectToObject(tool, "annotations");
    cJSON_AddBoolToObject(hints, "readOnlyHint", verb->effect == ES_VERB_READS);
    cJSON_AddFalseToObject(hints, "destructiveHint");
    cJSON_AddFalseToObject(hints, "openWorldHint");
    return tool;
}

static cJSON *list_tools(exchange *talk) {
    if (cJSON_IsString(member(talk->params, "cursor")))
        return refuse(talk, INVALID_PARAMS, "cursor: the tools fill one page");
    cJSON *result = cJSON_CreateObject(), *tools = es_verb_list(tool_description);
    if (tools) cJSON_AddItemToArray(tools, tool_description(&take_picture));
    attach(result, "tools", tools);
    return talk->stateless ? cacheable(result) : result;
}

static cJSON *add_content(cJSON *content, const char *type) {
    cJSON *block = content ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(content, block);
    cJSON_AddStringToObject(block, "type", type);
    return block;
}

static es_status add_image(const es_mcp *server, const es_call *call, cJSON *content) {
    const bool png = es_call_number(call, "format") == 1;
    char *base64 = NULL;
    ES_TRY(server->photograph(server->user, &server->view->trial, png, &base64, call->error));
    cJSON *block = add_content(content, "image");
    cJSON_AddStringToObject(block, "mimeType", png ? "image/png" : "image/jpeg");
    const bool added = cJSON_AddStringToObject(block, "data", base64);
    free(base64);
    return added ? ES_OK : es_out_of_memory(call->error);
}

/* A wrong value is the tool's failure, which a model may mend, and not the protocol's. */
static cJSON *call_tool(exchange *talk) {
    const char *name = cJSON_GetStringValue(member(talk->params, "name"));
    if (!name) return refuse(talk, INVALID_PARAMS, "tools/call needs the name of a tool");
    es_call call = {.view = talk->server->view,
                    .verb = strcmp(name, take_picture.name) == 0 ? &take_picture : es_verb_named(name),
                    .arguments = member(talk->params, "arguments"),
                    .at_once = true,
                    .error = &talk->error};
    if (!call.verb) return refuse(talk, INVALID_PARAMS, "there is no tool called %.80s", name);
    if (call.arguments && !cJSON_IsObject(call.arguments))
        return refuse(talk, INVALID_PARAMS, "arguments must be an object");

    cJSON *result = cJSON_CreateObject(), *content = cJSON_AddArrayToObject(result, "content");
    es_status status = es_verb_run(&call);
    if (status == ES_OK && call.verb == &take_picture) status = add_image(talk->server, &call, content);
    char *text = es_json_finish(call.result, false);
    cJSON_AddStringToObject(add_content(content, "text"), "text",
                            status == ES_OK ? text : talk->error.message);
    if (status == ES_OK) cJSON_AddRawToObject(result, "structuredContent", text);
    cJSON_AddBoolToObject(result, "isError", status != ES_OK);
    free(text);
    return result;
}

static bool accepts_version(exchange *talk) {
    const cJSON *meta = member(talk->params, "_meta"), *version = member(meta, META "protocolVersion");
    if (!version) return true;
    if (!cJSON_IsString(version) || !cJSON_IsObject(member(meta, META "clientCapabilities")))
        return refuse(talk, INVALID_PARAMS,
                      "_meta needs " META "protocolVersion and " META "clientCapabilities");
    talk->stateless = strcmp(version->valuestring, versions[0]) == 0;
    for (int i = 0; i < ES_COUNT(versions); i++)
        if (strcmp(version->valuestring, versions[i]) == 0) return true;
    talk->data = cJSON_CreateObject();
    attach(talk->data, "supported", cJSON_CreateStringArray(versions, ES_COUNT(versions)));
    cJSON_AddStringToObject(talk->data, "requested", version->valuestring);
    return refuse(talk, UNSUPPORTED_VERSION, "Unsupported protocol version");
}

static cJSON *dispatch(exchange *talk, const char *method) {
    static const struct {
        const char *name;
        cJSON *(*answer)(exchange *talk);
    } methods[] = {{"server/discover", discover},
                   {"initialize", initialize},
                   {"ping", ping},
                   {"tools/list", list_tools},
                   {"tools/call", call_tool}};
    if (talk->params && !cJSON_IsObject(talk->params))
        return refuse(talk, INVALID_PARAMS, "params must be an object");
    if (!accepts_version(talk)) return NULL;
    for (int i = 0; i < ES_COUNT(methods); i++) {
        if (strcmp(method, methods[i].name) != 0) continue;
        cJSON *result = methods[i].answer(talk);
        if (!result || !talk->stateless) return result;
        cJSON_AddStringToObject(result, "resultType", "complete");
        attach(cJSON_AddObjectToObject(result, "_meta"), META "serverInfo", server_info());
        return result;
    }
    return refuse(talk, METHOD_NOT_FOUND, "there is no method called %.80s", method);
}

/* A message may quote bytes that are no text, or cut a name within a character. A client must still read it.
 */
static char *mend_utf8(char *text) {
    for (char *at = text; at && *(at += es_utf8_span(at));) *at = '?';
    return text;
}

/* `id` is NULL where the request's could not be read. With no result, the exchange's error is the answer. */
static char *reply(exchange *talk, const cJSON *id, cJSON *result) {
    cJSON *response = cJSON_CreateObject();
    cJSON_AddStringToObject(response, "jsonrpc", "2.0");
    if (id)
        attach(response, "id",
               cJSON_IsNumber(id) ? es_json_number(id->valuedouble) : cJSON_Duplicate(id, false));
    if (result) {
        attach(response, "result", result);
    } else {
        cJSON *error = cJSON_AddObjectToObject(response, "error");
        cJSON_AddNumberToObject(error, "code", talk->code ? talk->code : INTERNAL_ERROR);
        cJSON_AddStringToObject(error, "message", talk->code ? talk->error.message : "out of memory");
        attach(error, "data", talk->data);
    }
    return mend_utf8(es_json_finish(response, false));
}

static char *answer_message(exchange *talk, const cJSON *message) {
    const cJSON *id = member(message, "id");
    const char *method = cJSON_GetStringValue(member(message, "method")),
               *version = cJSON_GetStringValue(member(message, "jsonrpc"));
    const bool has_id = cJSON_IsString(id) || (cJSON_IsNumber(id) && isfinite(id->valuedouble));
    if (!method && (member(message, "result") || member(message, "error"))) return NULL;
    if (!method || !version || strcmp(version, "2.0") != 0 || (id && !has_id))
        return reply(talk, has_id ? id : NULL,
                     refuse(talk, INVALID_REQUEST,
                            "give one object with jsonrpc 2.0, a method, and a string or number as its id"));
    talk->params = member(message, "params");
    return id ? reply(talk, id, dispatch(talk, method)) : NULL;
}

char *es_mcp_answer(const es_mcp *server, const char *message, size_t size) {
    exchange talk = {.server = server};
    if (size > ES_MOST_MCP_BYTES)
        return reply(&talk, NULL,
                     refuse(&talk, INVALID_REQUEST, "a message may hold %d bytes, and this is larger",
                            ES_MOST_MCP_BYTES));
    if (strlen(message) != size)
        return reply(&talk, NULL, refuse(&talk, PARSE_ERROR, "this is not JSON in UTF-8"));
    if (es_is_word(message, "")) return NULL;
    cJSON *json = NULL;
    talk.code = es_json_parse(message, &json, &talk.error) == ES_OK ? 0 : PARSE_ERROR;
    char *answer = json ? answer_message(&talk, json) : reply(&talk, NULL, NULL);
    cJSON_Delete(json);
    return answer;
}
