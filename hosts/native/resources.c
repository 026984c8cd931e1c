/* Finding what was built or installed with the program or the library. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "earthshine/native.h"

static const char *folder_of(const char *file, char folder[PATH_MAX]) {
    if (!file || !realpath(file, folder)) return NULL;
    *strrchr(folder, '/') = '\0';
    return folder;
}

bool es_native_resource(const char *name, char *path, size_t size) {
    static const char INSIDE_THE_LIBRARY = 0;
    char folders[2][PATH_MAX];
    Dl_info module = {0};
    dladdr(&INSIDE_THE_LIBRARY, &module);
    const char *program = folder_of("/proc/self/exe", folders[0]),
               *library = folder_of(module.dli_fname, folders[1]);
    const char *const places[][2] = {{program, "../share/earthshine"},
                                     {program, "."},
                                     {library, "../share/earthshine"},
                                     {library, "../../share/earthshine"}, /* from lib/x86_64-linux-gnu */
                                     {library, ".."},                     /* from build/lib */
                                     {"/usr/local", "share/earthshine"},
                                     {"/usr", "share/earthshine"}};
    /* A folder of the right name may be anyone's. */
    const char *proof = strcmp(name, "web") == 0 ? "index.html" : "manifest.txt";
    for (int place = 0; place < ES_COUNT(places); place++) {
        char file[2 * PATH_MAX];
        if (!places[place][0]) continue;
        snprintf(path, size, "%s/%s/%s", places[place][0], places[place][1], name);
        snprintf(file, sizeof file, "%s/%s", path, proof);
        if (access(file, F_OK) == 0) return true;
    }
    snprintf(path, size, "%s/%s", program ? program : ".", name);
    return false;
}
