/* A ready-made host for a program with a file system: it maps the data pack, decodes its pictures, reads
 * users' files, and has the system's clock and time zones. It is safe to share between threads. It writes
 * warnings to stderr; replace `warn` to have it otherwise. */
#ifndef EARTHSHINE_NATIVE_H
#define EARTHSHINE_NATIVE_H

#include "earthshine/files.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With no folder it takes $EARTHSHINE_DATA, or else finds the pack as es_native_resource does. Nothing is
 * read until a world asks. The host must outlive its worlds. */
ES_API es_status es_native_host_open(const char *data_folder, es_host **host, es_error *error);
/* Accepts NULL. */
ES_API void es_native_host_close(es_host *host);
/* The folder that it reads the pack from. */
ES_API const char *es_native_host_pack(const es_host *host);

/* Writes the path of "pack" or "web": built or installed with the program, else with the shared library, else
 * under /usr/local or /usr. If there is none, it is false and the path is beside the program. */
ES_API bool es_native_resource(const char *name, char *path, size_t size);

/* A whole file, read-only and 8-byte aligned. A pipe or a device is read to its end, up to 4 GB, and "-" is
 * the standard input. ES_BAD_INPUT, with errno set, if it cannot be read. */
ES_API es_status es_file_read(const char *path, es_bytes *file, es_error *error);
/* Accepts no bytes. */
ES_API void es_file_release(es_bytes file);

/* Users' files by path, any of which may be a pipe. `host` is a native one, which keeps what must stay in
 * memory. */
ES_API es_status es_world_load_ephemeris(es_world *world, es_host *host, const char *path, es_error *error);
/* es_world_read_orbits, which keeps nothing of the file. */
ES_API es_status es_world_load_orbits(es_world *world, const char *path, es_error *error);
ES_API es_status es_world_load_satellites(es_world *world, const char *path, es_error *error);
/* The orbits or the satellites that `earthshine fetch` has kept, if there are any. A host that is online
 * renews them first. */
ES_API es_status es_world_load_fetched(es_world *world, es_host *host, es_file_kind kind, es_error *error);
/* A skybox (.hdr or .exr), a .cube table, a horizon, or heights: an .hgt tile or a GeoTIFF, either of them
 * zipped or gzipped, or a folder of them. An .hgt in a pipe has no name to give its place, so it is
 * "N47E015=PATH". It is not in libearthshine-core. */
ES_API es_status es_view_load_file(es_view *view, es_host *host, es_file_kind kind, const char *path,
                                   es_error *error);

/* A file or a pipe as a stream. "-" is the standard input. */
ES_API es_status es_file_stream_open(const char *path, es_stream *stream, es_error *error);
/* Accepts one that failed to open. */
ES_API void es_file_stream_close(es_stream stream);

#ifdef __cplusplus
}
#endif

#endif
