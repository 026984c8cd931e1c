/* C++ because cctz is. The C library has only the process's one zone, which is the host program's. ICU 72
 * carries its own, older rules, and GLib 2.74 has Ireland's summer time wrong after 2037. */
#include "native/zone_file.h"

#include <new>

#include <cctz/time_zone.h>

es_status es_zone_file_offset(const char *path, long long unix_s, int *offset_s) {
    try {
        cctz::time_zone zone;
        if (!cctz::load_time_zone(path, &zone)) return ES_BAD_INPUT; /* it reads each file once */
        *offset_s = zone.lookup(cctz::time_point<cctz::seconds>(cctz::seconds(unix_s))).offset;
        return ES_OK;
    } catch (const std::bad_alloc &) {
        return ES_NO_MEMORY;
    }
}
