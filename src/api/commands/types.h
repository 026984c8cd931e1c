/* The types of commands' arguments and results, from which tools/command_types.c writes TypeScript.
 *
 * The notation is a part of TypeScript's: string, number, boolean, object, null, a "literal", a name from
 * this table, T[], [number, number], Record<string, T> of a plain name, and any of those joined by " | ". A
 * test holds every command's real result to its type. A result may have more members than are declared. */
#ifndef ES_API_COMMANDS_TYPES_H
#define ES_API_COMMANDS_TYPES_H

typedef struct es_member {
    const char *name; /* ends with ? if it may be absent */
    const char *type;
    const char *help; /* or NULL */
} es_member;

/* It is `base`, or has `members`, or both. */
typedef struct es_type {
    const char *name, *base, *help;
    const es_member *members; /* ended by {0} */
} es_type;

/* Ended by {0}. */
extern const es_type es_types[];

#endif
