"""What runs in the sandbox. It joins the package of engine/kinds/unit_tests/python/inside there."""
