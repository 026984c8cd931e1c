# The browser's part of the build. The Makefile includes this, and runs it from the project's root.
export EARTHSHINE_SOURCES := $(EARTHSHINE_CACHE)/sources
# Debian's emcc finds its JavaScript parser only through NODE_PATH.
EMSCRIPTEN_ENV := NODE_PATH=/usr/share/nodejs
WEB_TOOLS := node_modules/.bin
WEB_INPUTS := $(shell find apps/web/src) apps/web/index.html apps/web/vite.config.ts
THUMBNAILS := $(patsubst presets/%.json,build/thumbnails/%.jpg,$(wildcard presets/*.json))

.PHONY: web wasm web-lint web-test web-bench browsers walk site

web: build/web/service-worker.js

apps/web/node_modules/.package-lock.json: apps/web/package-lock.json
	@echo "Installing the page's packages from npm"
	@cd apps/web && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

build/wasm/build.ninja:
	@apps/web/fetch-sources.sh "$(EARTHSHINE_SOURCES)"
	@$(EMSCRIPTEN_ENV) emcmake cmake -S . -B build/wasm -G Ninja --log-level=WARNING \
		-DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DEARTHSHINE_SOURCES="$(EARTHSHINE_SOURCES)"

wasm: build/wasm/build.ninja
	@apps/web/fetch-sources.sh "$(EARTHSHINE_SOURCES)"
	@$(EMSCRIPTEN_ENV) ninja -C build/wasm

# The empty recipe makes make look at the file's time again.
build/wasm/engine.wasm: wasm ;

# Half of the first picture's bytes, and many servers send it as it is. Some would unpack a name ending in .gz.
build/wasm/engine.bin: build/wasm/engine.wasm
	@gzip -9nc $< > $@

build/thumbnails/%.jpg: presets/%.json
	@echo "Rendering the thumbnail of $*"
	@mkdir -p $(@D)
	@build/earthshine render --preset $* --size 384x216 --quality medium -o $@

build/thumbnails/icon.png: | native
	@mkdir -p $(@D)
	@build/earthshine render --at Moon --time 2025-03-03T18:00Z --phase 125 --fill 0.68 --fov 10 --starlight 0 \
		--size 512x512 --metadata off -o $@

build/web/service-worker.js: build/thumbnails/icon.png build/wasm/engine.bin apps/web/node_modules/.package-lock.json $(WEB_INPUTS) $(THUMBNAILS)
	@echo "Bundling the page"
	@mkdir -p build/thumbnails
	@cd apps/web && $(WEB_TOOLS)/vite build

web-lint: apps/web/node_modules/.package-lock.json build/build.ninja
	@ninja -C build page_types
	cd apps/web && $(WEB_TOOLS)/biome ci --error-on-warnings . && $(WEB_TOOLS)/tsc

web-test: web
	cd apps/web && $(WEB_TOOLS)/playwright test --project tests

web-bench: web
	cd apps/web && $(WEB_TOOLS)/playwright test --project bench

browsers: needs-test all
	cd apps/web && EVERY_VIEW=1 $(WEB_TOOLS)/playwright test browsers.spec --project tests

site: web
	@rm -rf build/site && cp -R build/web build/site
	@mkdir build/site/pack && cp -RL build/pack/* build/site/pack
	@echo "build/site is ready for any web server, at any path"

# The tests take only the first steps of this.
walk: needs-test all
	cd apps/web && ACTIONS=300 $(WEB_TOOLS)/playwright test walk.spec --project tests
