# Programs that write the project's own tables. They are built only when asked for.
add_executable(fit_moons EXCLUDE_FROM_ALL tools/fit_moons/main.c tools/fit_moons/spectrum.c
  bake/steps/ephemeris/least_squares.c bake/steps/ephemeris/swetest.c)
target_include_directories(fit_moons PRIVATE bake/steps)
target_link_libraries(fit_moons PRIVATE earthshine_core earthshine_flags)
