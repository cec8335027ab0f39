"""What differs between the places where the app runs."""
