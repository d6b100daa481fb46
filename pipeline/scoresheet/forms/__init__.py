"""What printing and scanning both know of a sheet: its template, its geometry and its code."""
