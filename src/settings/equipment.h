/* Cameras, lenses, telescopes and filters, solved into the numbers that a picture stores. */
#ifndef ES_SETTINGS_EQUIPMENT_H
#define ES_SETTINGS_EQUIPMENT_H

#include "astro/pack.h"
#include "settings/request.h"

/* What the request gives itself wins over what a name would set. `pack` may be NULL where no name is given.
 * It includes es_request_solve_lens. */
es_status es_request_solve_equipment(es_request *request, const es_pack *pack, es_error *error);

/* No sensor takes a composite. It gives way to the lens's own exposure or, where that was never set, to the
 * meter's. */
void es_settings_expose_once(es_settings *settings);

/* The parts of that, for the files that solve them. */
es_status es_request_solve_camera(es_request *request, const es_pack *pack, es_error *error);
es_status es_request_size_by_sensor(es_request *request, es_error *error);
es_status es_request_solve_telescope(es_request *request, es_error *error);
es_status es_request_solve_eyepiece(es_request *request, es_error *error);
es_status es_request_solve_filter(es_request *request, es_error *error);
es_status es_request_mount_lens(es_request *request, const es_pack *pack, es_error *error);
es_status es_request_fit_lens(es_request *request, const es_pack *pack, es_error *error);
void es_request_take_off_lens(es_request *request);

#endif
