"""Attitudes, slews, truth tables and tables of frames."""
import numpy as np
import pytest

import earthshine

TRACKER = dict(time="2026-02-01T00:00Z", size=(256, 256), gauge=3.5, focal=12, fstop=1.4, shutter=0.1, mosaic="mono",
               gain=0.2, bit_depth=16, mode="manual", faintest=6, noise=False)


def centroid_errors(counts, stars):
    """Of each star that is clear of the others and of the edges."""
    errors = []
    for star in stars[stars["vmag"] < 5.5]:
        x, y = int(star["x"]), int(star["y"])
        if np.sort(np.hypot(stars["x"] - x, stars["y"] - y))[1] < 10 or not 5 < min(x, y) <= max(x, y) < 250:
            continue
        box = counts[y - 3:y + 4, x - 3:x + 4] - np.median(counts[y - 5:y + 6, x - 5:x + 6])
        steps = np.arange(-3, 4) + 0.5
        box = box / box.sum()
        errors.append(np.hypot(x + box.sum(0) @ steps - star["x"], y + box.sum(1) @ steps - star["y"]))
    assert len(errors) >= 5
    return np.array(errors)


@pytest.mark.parametrize("more", [{}, dict(distortion=-0.1, optics__distortion__k2=0.03), dict(slew=(1, -1.5, 3))])
def test_the_truth_agrees_with_centroids(more):
    errors = centroid_errors(*earthshine.picture(**TRACKER, attitude=(170, 52, 30), **more).counts_and_stars())
    print("worst centroid:", errors.max())
    assert errors.max() < 0.1


def test_a_quaternion_turns_opencvs_camera_into_the_icrf():
    w, x, y, z = quaternion = np.array([0.3, -0.5, 0.1, 0.8]) / np.sqrt(0.99)
    turn = np.array([[1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
                     [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
                     [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)]])
    stars = earthshine.picture(**TRACKER, attitude=quaternion, distortion=-0.1).counts_and_stars()[1]
    ra, dec = np.radians(stars["ra_icrs_deg"]), np.radians(stars["dec_icrs_deg"])
    rays = turn.T @ [np.cos(dec) * np.cos(ra), np.cos(dec) * np.sin(ra), np.sin(dec)]
    ideal = 12 / 3.5 * 256 * rays[:2] / rays[2]
    drawn = 128 + ideal * (1 - 0.1 * (ideal ** 2).sum(0) / (2 * 128 ** 2))
    # Aberration is up to 0.09 of these pixels.
    assert len(stars) > 10 and np.abs(drawn - [stars["x"], stars["y"]]).max() < 0.12


def test_north_is_up_east_is_left_and_a_slew_to_the_right_moves_stars_left():
    def place(name, **fields):
        stars = earthshine.picture(**dict(TRACKER, **fields)).counts_and_stars()[1]
        return np.array(stars[stars["name"] == name][["x", "y"]].tolist()[0]) - 128

    vega, per_degree = (279.2347, 38.7837), 12 / 3.5 * 256 * np.tan(np.radians(1))
    assert place("Vega", attitude=(vega[0], vega[1] - 1, 0)) == pytest.approx([0, -per_degree], abs=0.2)
    assert place("Vega", attitude=(vega[0], vega[1] - 1, 90)) == pytest.approx([-per_degree, 0], abs=0.2)
    assert place("Vega", attitude=(vega[0] - 1, vega[1], 0))[0] < -10
    assert place("Vega", attitude=vega, slew=20) == pytest.approx([-per_degree, 0], abs=0.2)


def test_each_row_of_a_table_is_the_frame_that_its_flags_give(run, tmp_path):
    flags = [word for key in ("time", "gauge", "focal", "faintest") for word in (f"--{key}", TRACKER[key])]
    flags += ["--size", "32x32", "--view", "raw", "--shutter", 0.5]
    (tmp_path / "frames.csv").write_bytes("\ufeffRA;Dec;Roll;Shutter\r\n10;20;0;0,1\r\n83,5;-5;12;\r\n".encode())
    run("earthshine", "render", *flags, "--frames", "frames.csv", "-o", "out/%02d.fits", "--truth", "out/%02d.csv")
    run("earthshine", "render", *flags, "--attitude", "83.5,-5,12", "-o", "alone.fits", "--truth", "alone.csv")
    for kind in ("fits", "csv"):
        assert (tmp_path / f"out/01.{kind}").read_bytes() == (tmp_path / f"alone.{kind}").read_bytes()
    for table, cause in [("ra,dec\n1,2\n1,95\n", b"line 3"), ("ra,roll\n1,2\n", b"ra and dec"),
                         ("shuter\n1\n", b"shutter"),
                         ("qw,qx,qy,qz\n1,1,0,0\n", b"length"), ("data\n/\n", b"host"), ("", b"empty")]:
        (tmp_path / "bad.csv").write_text(table)
        assert cause in run("earthshine", "render", *flags, "--frames", "bad.csv", "-o", "%d.png", status=2).stderr
