"""The phone app in Chromium, against native Python in the same run."""
