# Programs that write the project's own tables. They are built only when asked for.
add_executable(fit_moons EXCLUDE_FROM_ALL tools/fit_moons/main.c tools/fit_moons/spectrum.c
  bake/steps/ephemeris/least_squares.c bake/steps/ephemeris/swetest.c)
target_include_directories(fit_moons PRIVATE bake/steps)
target_link_libraries(fit_moons PRIVATE earthshine_core earthshine_flags)

# The page's TypeScript types, from the table of commands.
add_executable(command_types EXCLUDE_FROM_ALL tools/command_types.c)
target_link_libraries(command_types PRIVATE earthshine_engine earthshine_flags)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/generated/commands.d.ts
  COMMAND command_types > ${PROJECT_BINARY_DIR}/generated/commands.d.ts
  DEPENDS command_types COMMENT "Writing the page's types")
add_custom_target(page_types DEPENDS ${PROJECT_BINARY_DIR}/generated/commands.d.ts)
