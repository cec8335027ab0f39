"""A call of each function of the stand-in for cv2. This file runs both natively and on the phone."""

import json

import cv2
import numpy as np


def calls():
    y, x = np.mgrid[:48, :64]
    grey = ((x * x * 7 + y * y * 5 + x * y * 3) // 16 % 256).astype(np.uint8)
    colour, real = np.dstack([grey, grey[::-1], grey[:, ::-1]]), grey.astype(np.float32)
    soft = cv2.blur(grey, (5, 5))
    move = np.array([[0.9, 0.1, 4.0], [-0.1, 0.9, 7.0]])
    corners = np.array([[20, 10], [40, 14], [30, 20], [36, 34], [18, 30]], np.int32)
    points, shape = corners.astype(np.float32), cv2.fillPoly(np.zeros_like(grey), [corners], (1,))
    large = np.tile(cv2.blur(colour, (5, 5)), (5, 5, 1))
    flow = {
        "winSize": (13, 13),
        "maxLevel": 2,
        "criteria": (3, 8, 0.03),
    }
    return {
        "blur": [soft, cv2.blur(colour[5:30, 9:40], (3, 5)), cv2.blur(grey.astype(np.int16) - 99, (7, 7))],
        "calcOpticalFlowPyrLK": cv2.calcOpticalFlowPyrLK(soft, np.roll(soft, 1, 1), points, None, **flow),
        "convertScaleAbs": [cv2.convertScaleAbs(colour, alpha=np.float32(1.25))],
        "convexHull": [cv2.convexHull(corners), cv2.convexHull(points)],
        "copyMakeBorder": [cv2.copyMakeBorder(colour, 0, 3, 0, 5, cv2.BORDER_CONSTANT, value=(1, 2, 3))],
        "cornerMinEigenVal": [cv2.cornerMinEigenVal(grey, 7) * 1000],
        "cvtColor": [cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY), cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)],
        "dilate": [cv2.dilate(real, np.ones((3, 3), np.uint8))],
        "erode": [cv2.erode(colour, np.ones((2, 2), np.uint8))],
        "fillPoly": [shape],
        "findContours": [
            *cv2.findContours(shape, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0],
            len(cv2.findContours(shape * 0, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]),
        ],
        "flip": [cv2.flip(colour, 1)],
        "GaussianBlur": [
            cv2.GaussianBlur(real, (0, 0), 0.6),
            cv2.GaussianBlur(grey.astype(np.int16), (5, 5), 0),
        ],
        "invertAffineTransform": [cv2.invertAffineTransform(move)],
        "matchTemplate": [cv2.matchTemplate(real, real[8:20, 8:20], cv2.TM_CCOEFF_NORMED)],
        "mean": [cv2.mean(colour[18:-18, 18:-18])],
        "resize": [
            cv2.resize(colour, (40, 30)),
            cv2.resize(real, [9, 7], interpolation=cv2.INTER_AREA),
            cv2.resize(np.tile(colour, (15, 25, 1)), (800, 360))[:, :4],
        ],
        "transpose": [cv2.transpose(colour)],
        "warpAffine": [
            cv2.warpAffine(colour, move, (32, 32), borderValue=(9, 99, 199)),
            cv2.warpAffine(cv2.blur(colour, (5, 5)), move, (32, 32), flags=cv2.INTER_CUBIC),
            *(
                cv2.warpAffine(large, move - [[0, 0, x], [0, 0, y]], (16, 16), borderValue=(9, 99, 199))
                for x, y in ((150, 90), (0, 0), (310, 185), (900, 900), (-90, -90))
            ),
            cv2.warpAffine(
                soft,
                np.array([[1.0, 0, 5], [0, 1, 5]]),
                (64, 48),
                grey.copy(),
                borderMode=cv2.BORDER_TRANSPARENT,
            )[:40, :56],
        ],
        "warpPerspective": [
            cv2.warpPerspective(
                soft,
                np.array([[1.0, 0, 5], [0, 1, 5], [0, 0, 1]]),
                (64, 48),
                grey.copy(),
                borderMode=cv2.BORDER_TRANSPARENT,
            )[:40, :56]
        ],
    }


def as_json():
    results = {name: [np.asarray(each) for each in outputs] for name, outputs in calls().items()}
    return json.dumps({name: [(x.dtype.str[1:], x.tolist()) for x in xs] for name, xs in results.items()})
