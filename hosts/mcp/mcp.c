#include "mcp/mcp.h"

#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

#include "mcp/tools.h"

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
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

static const char instructions[] =
    "Earthshine is a planetarium with one camera. Move it with go_to, frame or stand_on, set its lens and "
    "the "
    "weather with scene_edit, and see the result with take_picture. Each view has a link, which open_picture "
    "restores. Worlds marked projected are worked out from their star and have not been observed.";

typedef struct exchange {
    const mcp_server *server;
    const cJSON *params;
    bool stateless, batched;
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
    if (talk->batched) return refuse(talk, INVALID_REQUEST, "initialize cannot be part of a batch");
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

static cJSON *list_tools(exchange *talk) {
    if (cJSON_IsString(member(talk->params, "cursor")))
        return refuse(talk, INVALID_PARAMS, "cursor: the tools fill one page");
    cJSON *result = cJSON_CreateObject();
    attach(result, "tools", mcp_tools());
    return talk->stateless ? cacheable(result) : result;
}

static cJSON *call_tool(exchange *talk) {
    const char *name = cJSON_GetStringValue(member(talk->params, "name"));
    const cJSON *arguments = member(talk->params, "arguments");
    if (cJSON_IsNull(arguments)) arguments = NULL; /* as some clients write for a tool that takes none */
    if (!name) return refuse(talk, INVALID_PARAMS, "tools/call needs the name of a tool");
    if (!mcp_has_tool(name)) return refuse(talk, INVALID_PARAMS, "there is no tool called %.80s", name);
    if (arguments && !cJSON_IsObject(arguments))
        return refuse(talk, INVALID_PARAMS, "arguments must be an object");
    return mcp_call_tool(talk->server, name, arguments);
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

/* A message's own text, walked one value at a time. It has been parsed whole before. */
typedef struct source {
    const char *at, *end;
} source;

/* Into the first list or object. */
static source inside(source text) {
    text.at = strpbrk(text.at, "[{") + 1;
    return text;
}

/* The text of the next value or key. */
static source next_value(source *text) {
    source value = *text;
    /* cJSON takes any control character for a space. */
    while (*value.at && ((unsigned char)*value.at <= ' ' || strchr(",:", *value.at))) value.at++;
    cJSON_Delete(cJSON_ParseWithLengthOpts(value.at, (size_t)(text->end - value.at), &value.end, false));
    text->at = value.end;
    return value;
}

/* The id as it was written, since a double does not hold every number. */
static cJSON *id_as_sent(const cJSON *message, const cJSON *id, source text) {
    source members = inside(text), value = text;
    for (const cJSON *item = message->child; item != id->next; item = item->next) {
        next_value(&members);
        value = next_value(&members);
    }
    char *written = strndup(value.at, (size_t)(value.end - value.at));
    cJSON *raw = written ? cJSON_CreateRaw(written) : NULL;
    free(written);
    return raw;
}

/* Takes `id`, which is NULL where the request's could not be read. With no result, the exchange's error is
 * the answer. */
static cJSON *reply(exchange *talk, cJSON *id, cJSON *result) {
    cJSON *response = cJSON_CreateObject();
    cJSON_AddStringToObject(response, "jsonrpc", "2.0");
    attach(response, "id", id);
    if (result) {
        attach(response, "result", result);
    } else {
        cJSON *error = cJSON_AddObjectToObject(response, "error");
        cJSON_AddNumberToObject(error, "code", talk->code ? talk->code : INTERNAL_ERROR);
        cJSON_AddStringToObject(error, "message", talk->code ? talk->error.message : "out of memory");
        attach(error, "data", talk->data);
    }
    return response;
}

static cJSON *answer_message(exchange *talk, const cJSON *message, source text) {
    const cJSON *id = member(message, "id");
    const char *method = cJSON_GetStringValue(member(message, "method")),
               *version = cJSON_GetStringValue(member(message, "jsonrpc"));
    if (!method && (member(message, "result") || member(message, "error"))) return NULL;
    cJSON *echo = cJSON_IsString(id) || cJSON_IsNumber(id) ? id_as_sent(message, id, text) : NULL;
    if (!method || !version || strcmp(version, "2.0") != 0 || (id && !echo))
        return reply(talk, echo,
                     refuse(talk, INVALID_REQUEST,
                            "give an object with jsonrpc 2.0, a method, and a string or number as its id"));
    talk->params = member(message, "params");
    return id ? reply(talk, echo, dispatch(talk, method)) : NULL;
}

/* Revision 2025-03-26 demands these. */
static cJSON *answer_batch(exchange *talk, const cJSON *batch, source text) {
    if (!batch->child || cJSON_GetArraySize(batch) > MCP_MOST_IN_BATCH)
        return reply(talk, NULL,
                     refuse(talk, INVALID_REQUEST, "a batch holds 1 to %d messages", MCP_MOST_IN_BATCH));
    cJSON *answers = cJSON_CreateArray();
    source messages = inside(text);
    for (const cJSON *message = batch->child; answers && message; message = message->next) {
        exchange each = {.server = talk->server, .batched = true};
        cJSON_AddItemToArray(answers, answer_message(&each, message, next_value(&messages)));
    }
    if (answers && answers->child) return answers;
    cJSON_Delete(answers);
    return NULL;
}

static cJSON *answer_line(exchange *talk, const char *line, size_t size) {
    if (size > MCP_MOST_BYTES)
        return reply(
            talk, NULL,
            refuse(talk, INVALID_REQUEST, "a message may hold %d bytes, and this is larger", MCP_MOST_BYTES));
    if (strspn(line, " \t\r\n") == size) return NULL;
    cJSON *json = strlen(line) == size ? cJSON_ParseWithOpts(line, NULL, true) : NULL;
    if (!json) return reply(talk, NULL, refuse(talk, PARSE_ERROR, "this is not JSON in UTF-8"));
    cJSON *answer =
        (cJSON_IsArray(json) ? answer_batch : answer_message)(talk, json, (source){line, line + size});
    cJSON_Delete(json);
    return answer;
}

/* An answer may quote invalid UTF-8, or cut a name within a character. A client must still read it. */
static void mend_text(char *text) {
    const char *end = text + strlen(text);
    for (utf8proc_int32_t code = 0; text < end;) {
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, end - text, &code);
        if (length > 0 && code >= ' ')
            text += length;
        else
            *text++ = '?';
    }
}

char *mcp_answer(const mcp_server *server, const char *message, size_t size) {
    exchange talk = {.server = server};
    cJSON *answer = answer_line(&talk, message, size);
    char *line = cJSON_PrintUnformatted(answer);
    cJSON_Delete(answer);
    if (line) mend_text(line);
    return line;
}
