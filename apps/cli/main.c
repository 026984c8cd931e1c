#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "earthshine/native.h"
#include "earthshine/network.h"
#include "invocation.h"
#include "planner.h"

#define COMMAND(name) extern const command name##_command;
#include "commands.def"
#undef COMMAND

#define COMMAND(name) &name##_command,
const command *const all_commands[] = {
#include "commands.def"
    NULL};

enum { EXIT_BAD_INPUT = 2 };

static const command *command_named(const char *name) {
    for (const command *const *known = all_commands; *known; known++)
        if (strcmp((*known)->name, name) == 0) return *known;
    return NULL;
}

static es_status allow_network(const invocation *call, es_error *error) {
    const char *tiles = invocation_text(call, "tiles");
    double online = -1;
    ES_TRY(invocation_value(call, *field_named("online"), &online, error));
    if (online >= 0) es_native_set_online(call->host, online > 0);
    return tiles ? es_native_set_tiles(call->host, tiles, error) : ES_OK;
}

/* Once in a run, however many pictures it has taken. */
static void tell_of_services(const invocation *call) {
    char credit[ES_CREDIT_TEXT];
    if (*es_view_credit(call->view, credit)) fprintf(stderr, "earthshine: %s\n", credit);
    if (es_view_invents_spots(call->view))
        fputs("earthshine: the spots are projected: they follow the cycle, and are not those of the day\n",
              stderr);
    if (!es_view_invents_ground(call->view)) return;
    if (invocation_text(call, "dem") || invocation_text(call, "tiles") ||
        es_native_may_ask(call->host, "aws"))
        fputs("earthshine: the hills here are invented, since the heights given do not cover this site\n",
              stderr);
    else
        fputs("earthshine: the hills here are invented; for the real ones add --online, which tells a tile "
              "server "
              "where you look, or give --dem FILE\n",
              stderr);
}

static es_status run_parsed(invocation *call, es_error *error) {
    if (invocation_text(call, "help")) {
        print_command_help(call->command);
        return ES_OK;
    }
    ES_TRY(es_native_host_open(invocation_text(call, "data"), &call->host, error));
    call->host->progress = planner_progress;
    ES_TRY(allow_network(call, error));
    ES_TRY(invocation_list_inputs(call, error));
    ES_TRY(invocation_may_write(call, "/dev/stdout", error));
    const char *output = invocation_text(call, "output");
    if (output) ES_TRY(invocation_may_write(call, output, error));
    ES_TRY(call->command->run(call, error));
    if (call->view) tell_of_services(call);
    return ES_OK;
}

static es_status run(const command *chosen, int count, char **arguments, es_error *error) {
    invocation *call = calloc(1, sizeof *call);
    if (!call) return es_out_of_memory(error);
    call->command = chosen;
    es_status status = invocation_parse(call, count, arguments, error);
    if (status == ES_OK) status = run_parsed(call, error);
    invocation_release(call);
    free(call);
    return status;
}

static es_status dispatch(int count, char **arguments, es_error *error) {
    const char *name = arguments[0];
    const bool wants_help =
        strcmp(name, "help") == 0 || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0;
    if (wants_help && count > 1) name = arguments[1];
    const command *chosen = command_named(name);
    if (chosen && !wants_help) return run(chosen, count, arguments, error);
    if (chosen)
        print_command_help(chosen);
    else if (wants_help && count == 1)
        print_program_help(stdout, all_commands);
    else if (strcmp(name, "--version") == 0)
        puts("earthshine " EARTHSHINE_VERSION);
    else
        return es_fail(error, ES_BAD_INPUT, "\"%.80s\" is no command; `earthshine --help` lists them", name);
    return ES_OK;
}

/* Otherwise the next file to be opened would take a closed stream's number, and get what is written to it.
 * Each is opened the wrong way round, so that using it still fails. */
static void reserve_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Whether the program that read our output has stopped, as `head` does. That is no news to the user. */
static bool reader_has_left(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return ferror(stdout) && poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP));
}

int main(int count, char **arguments) {
    reserve_closed_streams();
    /* A failed write is an error like any other, so that drafts are removed and long jobs outlive a log. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count < 2) {
        print_program_help(stderr, all_commands);
        return EXIT_BAD_INPUT;
    }
    es_error error = {0};
    es_status status = dispatch(count - 1, arguments + 1, &error);
    const int cause = fflush(stdout) != 0 ? errno : EIO;
    if (reader_has_left()) return EXIT_FAILURE;
    if (ferror(stdout) && status == ES_OK)
        status = es_fail(&error, ES_IO, "cannot write the result: %s", strerror(cause));
    if (status == ES_OK) return EXIT_SUCCESS;
    fprintf(stderr, "earthshine: %s\n", error.message);
    return status == ES_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
