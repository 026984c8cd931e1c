// What bridge.c imports. Module.host is the page's Host (src/engine/host.ts).
mergeInto(LibraryManager.library, {
  page_read: function (name, data, size) {
    return Module.host.read(UTF8ToString(name), data, size);
  },
  page_decode: function (name, width, height, channels, pixels) {
    return Module.host.decode(UTF8ToString(name), width, height, channels, pixels);
  },
  page_offers: function (service) {
    return Module.host.services.offers(UTF8ToString(service));
  },
  page_fetch: function (service, key, into, room, filled) {
    return Module.host.fetch(UTF8ToString(service), UTF8ToString(key), into, room, filled);
  },
  page_zone_offset: function (zone, unixS) {
    return Module.host.zoneOffset(UTF8ToString(zone), unixS);
  },
  page_now: function () {
    return Date.now() / 1000;
  },
  page_warn: function (message) {
    Module.host.warn(UTF8ToString(message));
  },
});
