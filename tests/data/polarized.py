"""Writes polarized_phase.csv and polarized_bow.csv here, with miepython 3.2. Set MIEPYTHON_USE_JIT=1."""
from pathlib import Path
from statistics import NormalDist

import miepython
import numpy as np

HERE = Path(__file__).parent
SUN_RADIUS_DEG = 0.2665


def water_index(nm):
    """Daimon and Masumura, Appl. Opt. 46, 3811 (2007), at 20 °C."""
    b = np.array([5.684027565e-1, 1.726177391e-1, 2.086189578e-2, 1.130748688e-1])
    c = np.array([5.101829712e-3, 1.821153936e-2, 2.620722293e-2, 1.069792721e1])
    squared = (nm / 1000) ** 2
    return np.sqrt(1 + np.sum(b * squared / (squared - c)))


def scatter(radius_um, nm, index, angles_deg):
    """The perpendicular and parallel parts of the phase function in 1/sr, and the cross-section in µm²."""
    x = 2000 * np.pi * radius_um / nm
    qsca = miepython.efficiencies_mx(index, x)[1]
    amplitudes = miepython.S1_S2(index, x, np.cos(np.radians(angles_deg)), norm="wiscombe")
    return np.abs(amplitudes) ** 2 / (2 * np.pi * x * x * qsca), qsca * np.pi * radius_um**2


def bow(radius_um, angles_deg, spheres, strips):
    """XYZ of both parts, for a spread of 0.1. Away from the poles, the sun's disc is cut into straight strips."""
    observer = np.loadtxt(HERE / "cie1931_2deg_5nm.csv", delimiter=",", skiprows=1)
    light, scattered = 0, 0
    for i in range(spheres):
        nm = 380 + 400 * (i + 0.5) / spheres
        color = np.array([np.interp(nm, observer[:, 0], observer[:, k]) for k in (1, 2, 3)])
        z = NormalDist().inv_cdf((i + 1) * 2**0.5 % 1)
        across = 2 * (np.arange(strips) + (i + 1) * 3**0.5 % 1) / strips - 1
        chords = np.sqrt(1 - across**2) * 4 / np.pi / strips
        disc = 180 - np.add.outer(angles_deg, SUN_RADIUS_DEG * across)
        phase, area = scatter(radius_um * np.exp(0.1 * z), nm, water_index(nm), disc.ravel())
        light += area * np.multiply.outer(phase.reshape(2, -1, strips) @ chords, color)
        scattered += area * color[1]
    return np.hstack(light / scattered)


with open(HERE / "polarized_phase.csv", "w") as file:
    print("radius_um,wavelength_nm,index,angle_deg,perpendicular,parallel", file=file)
    for sphere in [(0.5, 550, 1.5), (10, 450, 1.339608), (100, 650, 1.331665), (500, 550, 1.334683)]:
        angles = np.arange(0, 181, 2)
        for angle, parts in zip(angles, scatter(*sphere, angles)[0].T):
            print(*sphere, angle, *(f"{part:.8e}" for part in parts), sep=",", file=file)

with open(HERE / "polarized_bow.csv", "w") as file:
    print("radius_um,angle_deg,perpendicular_x,perpendicular_y,perpendicular_z,parallel_x,parallel_y,parallel_z", file=file)
    for radius, spheres, strips in [(10, 16384, 2), (500, 2048, 24)]:
        angles = [20, 30, 38, 40.5, 41.5, 52, 55]
        for angle, colors in zip(angles, bow(radius, np.array(angles), spheres, strips)):
            print(radius, angle, *(f"{value:.4e}" for value in colors), sep=",", file=file)
