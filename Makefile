# The front door. Each target installs and downloads what it needs; CMake and Ninja do the building.
export EARTHSHINE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/earthshine
JOBS := $(shell nproc)
PRESETS := $(basename $(notdir $(wildcard presets/*.json)))
SOURCE_FOLDERS := $(wildcard include src hosts apps/cli apps/web/bridge bindings bake tools tests bench examples)
# Debian's own, which sees Debian's Python packages.
PYTHON := /usr/bin/python3 -B
MAKEFLAGS += --no-print-directory

.NOTPARALLEL:
.PHONY: all native setup run test sanitized-build thread-build native-test sanitized-test thread-test mcp-test mcp-lint lint native-lint tidy python-lint accuracy install-test install deb archive wheel blender python-test compare fuzz gallery sweep bench repack clean

all: native web

include apps/web/web.mk

setup:
	@setup/install-packages build
	@setup/fetch-data

needs-%:
	@setup/install-packages build $*

build/build.ninja:
	@cmake --preset release --log-level=WARNING

build/sanitized/build.ninja build/threads/build.ninja: build/%/build.ninja:
	@cmake --preset $* --log-level=WARNING

# The program, the libraries and the data pack, without the browser's part.
native: setup build/build.ninja
	@ninja -C build

$(THUMBNAILS): | native
wasm apps/web/node_modules/.package-lock.json: | setup
build/build.ninja build/sanitized/build.ninja build/threads/build.ninja build/wasm/build.ninja: | setup

run: needs-run all
	@build/earthshine serve

test: needs-test native-test thread-test mcp-test python-test web-test install-test

sanitized-build: needs-test build/sanitized/build.ninja
	@ninja -C build/sanitized tests

thread-build: needs-test build/threads/build.ninja
	@ninja -C build/threads threads_test

# Under ASan and UBSan, but for the slow ones. Mesa saves each shader that the tests compile, for the linter.
CTEST := MESA_SHADER_DUMP_PATH="$(CURDIR)/build/shaders" ctest -j $(JOBS) --output-on-failure
native-test: native sanitized-build
	@ninja -C build slow_tests
	@rm -rf build/shaders && mkdir -p build/shaders
	@$(CTEST) --test-dir build/sanitized --label-exclude slow
	@$(CTEST) --test-dir build --label-regex slow

sanitized-test: native sanitized-build
	@mkdir -p build/shaders
	@$(CTEST) --test-dir build/sanitized

# Older sanitizers cannot start where the kernel randomises addresses widely, so that is turned off where it may be.
thread-test: native thread-build
	@TSAN_OPTIONS=suppressions=tests/support/races.supp $$(setarch -R true 2>/dev/null && echo setarch -R) build/threads/tests/threads_test

sweep: needs-test native
	@ninja -C build sweep_test
	@build/tests/sweep_test 2000

install-test: needs-test deb wheel
	tests/install/run

install: all
	cmake --install build $(if $(PREFIX),--prefix "$(PREFIX)")

deb: all
	@cd build && cpack

archive wheel: needs-bundle all
	@setup/bundle $@

blender: native
	@setup/bundle $@

# The package over the build's own library, and our files as other programs read them.
PYTEST := EARTHSHINE_LIBRARY=$(CURDIR)/build/lib/libearthshine.so PYTHONPATH=bindings/python EARTHSHINE_ONLINE=0 \
	$(PYTHON) -m pytest -q -p no:cacheprovider
python-test: needs-test native
	@$(PYTEST) tests/python

# The same with programs that are too large for every run: Blender, astrometry.net and Astropy.
compare: needs-test needs-compare blender
	@$(PYTEST) -s tests/compare

tests/mcp/node_modules/.package-lock.json: tests/mcp/package-lock.json | setup
	@cd tests/mcp && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

mcp-test: needs-test native tests/mcp/node_modules/.package-lock.json
	node --test tests/mcp/client.test.js

mcp-lint: tests/mcp/node_modules/.package-lock.json apps/web/node_modules/.package-lock.json
	cd tests/mcp && ../../apps/web/$(WEB_TOOLS)/biome ci --error-on-warnings . && ../../apps/web/$(WEB_TOOLS)/tsc

lint: native-lint tidy python-lint mcp-lint web-lint

native-lint: needs-lint native
	find $(SOURCE_FOLDERS) -name '*.[ch]' -o -name '*.cpp' -o -name '*.glsl' | xargs clang-format --dry-run -Werror
	shellcheck setup/bundle setup/fetch-data setup/install-packages setup/private-apt .ci/run .ci/lint-* tests/fuzz/run tests/install/run tests/install/clean-root
	.ci/lint-layers
	.ci/lint-shaders

tidy: needs-lint native
	.ci/lint-c $(SOURCE_FOLDERS)

python-lint: PYTHON_FILES = $(shell find $(SOURCE_FOLDERS) -name node_modules -prune -o -name '*.py' -print)
python-lint: needs-lint
	$(PYTHON) -m flake8 $(PYTHON_FILES)
	$(PYTHON) -m mypy $(filter-out tests/conftest.py tests/python/% tests/compare/%,$(PYTHON_FILES))

# make accuracy KERNEL=de421.bsp
accuracy: needs-accuracy native
	@$(PYTHON) tests/accuracy/measure.py "$(EARTHSHINE_CACHE)/swe-basic-data/ephe" $(if $(KERNEL),"$(KERNEL)")

# make fuzz SECONDS=60 TARGETS="time site"
SECONDS := 180
fuzz: needs-fuzz native
	@cmake --preset fuzz --log-level=WARNING
	@ninja -C build/fuzz fuzz
	@tests/fuzz/run $(SECONDS) $(TARGETS)

gallery: native
	@mkdir -p build/gallery
	@for preset in $(PRESETS); do \
		echo "build/gallery/$$preset.png"; \
		build/earthshine render --preset $$preset -o build/gallery/$$preset.png || exit; \
	done

bench: needs-bench all
	@ninja -C build benches
	@for bench in $(patsubst %.c,build/%,$(wildcard bench/*_bench.c)) $(wildcard bench/*.sh); do \
		echo "== $$bench"; \
		EARTHSHINE_DATA=build/pack $$bench || failed="$$failed $$bench"; \
	done; \
	$(MAKE) web-bench || failed="$$failed web-bench"; \
	[ -z "$$failed" ] || { echo "Failed, or over a limit:$$failed" >&2 && exit 1; }

repack:
	rm -rf build/pack
	@$(MAKE) native

# Downloads stay in EARTHSHINE_CACHE.
clean:
	rm -rf build apps/web/node_modules
