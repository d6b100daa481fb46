"""Print tournament scoresheets and read the handwritten ones back."""
