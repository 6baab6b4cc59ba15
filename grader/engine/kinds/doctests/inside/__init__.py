"""The launcher of doctests. In the sandbox, it joins the package of engine/kinds/unit_tests/python/inside."""
