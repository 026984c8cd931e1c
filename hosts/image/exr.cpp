/* OpenEXR files. This is C++ because the library's C interfaces fall short: the core of 3.1 writes a row that
 * does not compress wrongly and cannot read DWA, and the RGBA one has only halves, too small for the Sun. */
#include "image/exr.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include "image/codec.h"

namespace {

const char *const CHANNELS[] = {"R", "G", "B"};

class file_stream : public Imf::OStream {
  public:
    explicit file_stream(FILE *stream) : Imf::OStream("the file"), file(stream) {}
    void write(const char bytes[], int count) override {
        check(fwrite(bytes, 1, count, file) == size_t(count));
    }
    uint64_t tellp() override { return ftello(file); }
    void seekp(uint64_t place) override { check(fseeko(file, off_t(place), SEEK_SET) == 0); }
    bool failed = false; /* OutputFile's destructor writes, and swallows what is thrown */

  private:
    void check(bool succeeded) {
        failed |= !succeeded;
        if (!succeeded) throw std::runtime_error(strerror(errno));
    }
    FILE *file;
};

class memory_stream : public Imf::IStream {
  public:
    explicit memory_stream(es_bytes bytes) : Imf::IStream("the file"), file(bytes) {}
    bool read(char into[], int count) override {
        if (count < 0 || at > file.size || size_t(count) > file.size - at)
            throw Iex::InputExc("It ends early.");
        memcpy(into, file.data + at, count);
        at += count;
        return at < file.size;
    }
    uint64_t tellg() override { return at; }
    void seekg(uint64_t place) override { at = place; }

  private:
    es_bytes file;
    uint64_t at = 0;
};

std::string piece_name(size_t index) {
    char name[32];
    snprintf(name, sizeof name, IMAGE_LINK_KEY ".%zu", index + 1);
    return name;
}

Imf::Header header_of(const es_image_info &info) {
    Imf::Header header(info.width, info.height);
    header.compression() = Imf::ZIPS_COMPRESSION;
    header.zipCompressionLevel() = 1;
    for (const char *name : CHANNELS) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    Imf::addChromaticities(header, Imf::Chromaticities()); /* Rec. 709 */
    if (info.cd_m2) Imf::addWhiteLuminance(header, 1);
    if (info.whole_sphere) Imf::addEnvmap(header, Imf::ENVMAP_LATLONG);
    if (info.mark) header.insert("comments", Imf::StringAttribute(info.mark));
    if (*info.credit) header.insert("credit", Imf::StringAttribute(info.credit));
    const std::string link = info.link ? info.link : "";
    for (size_t at = 0; at < link.size(); at += IMAGE_LINK_PIECE)
        header.insert(piece_name(at / IMAGE_LINK_PIECE),
                      Imf::StringAttribute(link.substr(at, IMAGE_LINK_PIECE)));
    return header;
}

struct writer {
    file_stream stream;
    std::unique_ptr<Imf::OutputFile> file;
};

writer *&writer_of(image_encoder *encoder) {
    return *static_cast<writer **>(encoder->state);
}

bool failed(image_encoder *encoder, const std::exception &fault) {
    snprintf(encoder->fault, sizeof encoder->fault, "%s", fault.what());
    return false;
}

bool begin(image_encoder *encoder) try {
    writer *made = writer_of(encoder) = new writer{file_stream(encoder->stream), nullptr};
    made->file = std::make_unique<Imf::OutputFile>(made->stream, header_of(encoder->info));
    return true;
} catch (const std::exception &fault) {
    return failed(encoder, fault);
}

bool write_row(image_encoder *encoder, const void *rgba) try {
    Imf::FrameBuffer row;
    char *next = static_cast<char *>(const_cast<void *>(rgba));
    for (const char *name : CHANNELS) {
        row.insert(name, Imf::Slice(Imf::FLOAT, next, 4 * sizeof(float), 0));
        next += sizeof(float);
    }
    writer_of(encoder)->file->setFrameBuffer(row);
    writer_of(encoder)->file->writePixels(1);
    return true;
} catch (const std::exception &fault) {
    return failed(encoder, fault);
}

bool end(image_encoder *encoder) {
    writer_of(encoder)->file.reset();
    return !writer_of(encoder)->stream.failed;
}

void release(image_encoder *encoder) {
    delete writer_of(encoder);
}

/* The header alone, so that nothing is allocated for the pixels that it promises. */
Imf::Header read_header(es_bytes bytes) {
    memory_stream stream(bytes);
    int magic = 0, version = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, magic);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    Imf::Header header;
    header.readFrom(stream, version);
    return header;
}

char *read_link(es_bytes bytes) try {
    const Imf::Header header = read_header(bytes);
    if (const auto *whole = header.findTypedAttribute<Imf::StringAttribute>(IMAGE_LINK_KEY))
        return strdup(whole->value().c_str());
    std::string link;
    for (size_t index = 0;
         const auto *piece = header.findTypedAttribute<Imf::StringAttribute>(piece_name(index)); index++)
        link += piece->value();
    return link.empty() ? nullptr : strdup(link.c_str());
} catch (const std::exception &) {
    return nullptr;
}

/* What the names of the colour channels begin with: nothing, or a layer's name. A renderer's whole picture is
 * its "Combined" layer; otherwise only a file with one layer of colour is plain in its meaning. */
bool find_colour(const Imf::ChannelList &channels, std::string &prefix) {
    const auto has_colour = [&](const std::string &start) {
        return channels.findChannel(start + "R") && channels.findChannel(start + "G") &&
               channels.findChannel(start + "B");
    };
    if (has_colour("")) return true;
    std::set<std::string> layers;
    channels.layers(layers);
    int found = 0;
    for (const std::string &layer : layers) {
        if (!has_colour(layer + ".")) continue;
        prefix = layer + ".";
        if (layer.substr(layer.rfind('.') + 1) == "Combined") return true;
        found++;
    }
    return found == 1;
}

/* A grey picture is its Y channel three times. */
void read_floats(es_bytes bytes, const std::string &prefix, bool grey, float *rgb) {
    memory_stream stream(bytes);
    Imf::InputFile file(stream);
    const Imath::Box2i &window = file.header().dataWindow();
    Imf::FrameBuffer pixels;
    for (int channel = 0; channel < (grey ? 1 : 3); channel++)
        pixels.insert(grey ? "Y" : prefix + CHANNELS[channel],
                      Imf::Slice::Make(Imf::FLOAT, rgb + channel, window, 3 * sizeof(float)));
    file.setFrameBuffer(pixels);
    file.readPixels(window.min.y, window.max.y);
    const size_t count = size_t(window.size().x + 1) * (window.size().y + 1);
    for (size_t at = 0; grey && at < count; at++) rgb[3 * at + 1] = rgb[3 * at + 2] = rgb[3 * at];
}

void read_luminance_and_chroma(es_bytes bytes, float *rgb) {
    memory_stream stream(bytes);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i &window = file.dataWindow();
    std::vector<Imf::Rgba> row(window.size().x + 1);
    file.setFrameBuffer(row.data() - window.min.x, 1, 0);
    for (int y = window.min.y; y <= window.max.y; y++) {
        file.readPixels(y);
        for (const Imf::Rgba &pixel : row)
            for (const float value : {pixel.r, pixel.g, pixel.b}) *rgb++ = value;
    }
}

void read_attributes(const Imf::Header &header, es_skybox_pixels *skybox) {
    skybox->openexr_cube = Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE;
    if (Imf::hasWhiteLuminance(header)) skybox->cd_m2_per_unit = Imf::whiteLuminance(header);
    if (!Imf::hasChromaticities(header)) return;
    const Imf::Chromaticities &stated = Imf::chromaticities(header);
    double *next = skybox->chromaticities;
    for (const Imath::V2f &point : {stated.red, stated.green, stated.blue, stated.white}) {
        *next++ = point.x;
        *next++ = point.y;
    }
}

} // namespace

// NOLINTNEXTLINE(bugprone-sizeof-expression): its state is only a pointer
const image_codec es_exr_codec = {"v/1\x01", sizeof(writer *), begin, write_row, end, release, read_link};

es_status es_exr_read_skybox(es_bytes file, es_skybox_pixels *skybox, es_error *error) try {
    const Imf::Header header = read_header(file);
    header.sanityCheck();
    std::string prefix;
    const bool colour = find_colour(header.channels(), prefix);
    if (!colour && !header.channels().findChannel("Y"))
        return es_fail(error, ES_BAD_INPUT,
                       "it has no R, G and B channels, or several layers of them; save it as one");
    read_attributes(header, skybox);
    skybox->width = header.dataWindow().size().x + 1;
    skybox->height = header.dataWindow().size().y + 1;
    ES_TRY(es_skybox_check_size(skybox->width, skybox->height, error));
    auto *rgb = static_cast<float *>(calloc(size_t(skybox->width) * skybox->height, 3 * sizeof(float)));
    if (!rgb) return es_out_of_memory(error);
    skybox->rgb = rgb;
    if (!colour && header.channels().findChannel("RY"))
        read_luminance_and_chroma(file, rgb);
    else
        read_floats(file, prefix, !colour, rgb);
    return ES_OK;
} catch (const std::bad_alloc &) {
    return es_out_of_memory(error);
} catch (const std::exception &fault) {
    return es_fail(error, ES_BAD_INPUT, "the file is damaged or cut short (%.300s)", fault.what());
}
