"""The warden, which runs beside student code. It may import only the standard library and this package."""
