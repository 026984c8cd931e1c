"""Raw counts and EXIF, as other programs read them."""
import json

import numpy as np
import pytest

import earthshine

DUSK = dict(site=(-33.9, 18.4), time="2027-03-02T16:50Z", heading=230, pitch=24, fov=40, terrain="off", size=(96, 64),
            mode="manual", shutter="1/1250", fstop=8, iso=200)
FLAT = dict(site=(0, 0), time="2027-03-20T09:00Z", heading=270, pitch=60, fov=0.5, size=(128, 128), mode="manual",
            mosaic="mono", fstop=22, gauge=0.5, glare=0, blades=0)


def developed(run, path, *flags):
    """LibRaw's linear sRGB, with nothing brightened."""
    magic, size, top, data = run("dcraw_emu", "-4", "-o", 1, "-Z", "-", *flags, path).stdout.split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(data, ">u2").reshape(height, width, -1) / int(top)


def linear(run, picture, path):
    picture.save(path)
    planes = run("ffmpeg", "-i", path, "-f", "rawvideo", "-pix_fmt", "gbrpf32le", "-").stdout
    return np.frombuffer(planes, "<f4").reshape(3, *picture.size[::-1])[[2, 0, 1]].transpose(1, 2, 0)


def blocks(image):
    return image[8:-8, 8:-8].reshape(6, 8, 10, 8, -1).mean((1, 3))


@pytest.mark.parametrize("sensor", [{}, dict(mosaic="gbrg", bit_depth=12, stack=4, vignetting=-0.5),
                                    dict(mosaic="mono")])
def test_libraw_develops_a_dng_to_our_linear_picture(sensor, run, tmp_path):
    earthshine.picture(**DUSK, **sensor).save(tmp_path / "sky.dng")
    ours = linear(run, earthshine.picture(**DUSK, **sensor, view="optics"), tmp_path / "sky.exr")
    if sensor.get("mosaic") == "mono":
        ours = ours @ [[0.2126], [0.7152], [0.0722]]
    ratio = blocks(developed(run, "sky.dng", "-c", 0)) / blocks(ours)
    print("LibRaw over ours:", ratio.min(), ratio.max())
    assert 0.005 < ours.min() and ours.max() < 0.9
    assert np.all(abs(ratio - 1) < 0.03)
    assert earthshine.picture(tmp_path / "sky.dng").link == earthshine.picture(**DUSK, **sensor).link


@pytest.mark.parametrize("gain, read_noise", [(0.5, 3), (4, 12)])
def test_photon_transfer_returns_the_gain_and_the_read_noise(gain, read_noise):
    """Janesick's method: the difference of two frames has twice the variance of one, and none of the scene."""
    def mean_and_variance(shutter):
        sensor = dict(gain=gain, read_noise=read_noise, shutter=shutter)
        first, second = (earthshine.picture(**FLAT, **sensor, seed=seed).counts()
                         for seed in (1, 2))
        return first.mean(dtype=float), (first - second).var(dtype=float) / 2

    black, dark_variance = mean_and_variance(1e-9)
    means, variances = np.transpose([mean_and_variance(gain * shutter) for shutter in (2e-5, 2e-4, 1e-3, 3e-3)])
    measured_gain = 1 / np.polyfit(means - black, variances, 1)[0]
    measured_noise = measured_gain * np.sqrt(dark_variance - 1 / 12)
    print("gain and read noise:", measured_gain, measured_noise)
    assert measured_gain == pytest.approx(gain, rel=0.05)
    assert measured_noise == pytest.approx(read_noise, rel=0.05)


def test_a_well_fills_heat_adds_and_a_stack_averages():
    sensor = dict(FLAT, gain=2, black_level=100)
    assert earthshine.picture(**sensor, shutter=1, full_well=9000).counts().mean() == pytest.approx(4600, abs=1)
    dark = dict(sensor, filter="30 stops", shutter=0.1, dark_current=4000, read_noise=0)
    one, many = earthshine.picture(**dark).counts(), earthshine.picture(**dark, stack=25).counts()
    assert [one.mean(), many.mean()] == pytest.approx([300, 300], abs=0.5)
    assert [one.std(), many.std()] == pytest.approx([10, 2], rel=0.03)


def test_fits_holds_the_counts(run, tmp_path):
    picture = earthshine.picture(**DUSK, view="raw", bit_depth=16)
    picture.save(tmp_path / "sky.fits")
    tags = json.loads(run("exiftool", "-j", "sky.fits").stdout)[0]
    assert (tags["Bitpix"], tags["Bayerpat"], tags["Roworder"], tags["Exptime"]) == (16, "RGGB", "TOP-DOWN", 0.0008)
    data = (tmp_path / "sky.fits").read_bytes()
    stored = np.frombuffer(data, ">i2", 96 * 64, len(data) - 5 * 2880).reshape(64, 96)
    assert np.array_equal(stored.astype(int) + tags["Bzero"], picture.counts())


@pytest.mark.parametrize("name", ["sky.jpg", "sky.dng"])
def test_exiftool_reads_our_exif(name, run, tmp_path):
    earthshine.picture(**dict(DUSK, fov=27), camera="Nikon D750", zone="auto").save(tmp_path / name)
    tags = json.loads(run("exiftool", "-j", "-n", "-validate", "-warning", "-all", name).stdout)[0]
    assert (tags["Model"], tags["FNumber"], tags["ISO"]) == ("Nikon D750", 8, 200)
    assert (tags["DateTimeOriginal"], tags["OffsetTimeOriginal"]) == ("2027:03:02 18:50:00", "+02:00")
    assert [tags["ExposureTime"], tags["FocalLength"]] == pytest.approx([0.0008, 50], rel=0.005)
    if name == "sky.jpg":
        assert [tags["GPSLatitude"], tags["GPSLongitude"], tags["GPSImgDirection"]] == pytest.approx([-33.9, 18.4, 230])
        assert "Warning" not in tags


def test_no_metadata_is_no_exif(run, tmp_path):
    for name in ("sky.jpg", "sky.dng"):
        earthshine.picture(**DUSK, metadata=False).save(tmp_path / name)
        assert run("exiftool", "-gps:all", "-DateTimeOriginal", "-DNGPrivateData", name).stdout == b""
