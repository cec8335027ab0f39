"""What photos, the viewfinder and the webcam have in common."""
