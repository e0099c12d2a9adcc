"""One record for each format, in a module of the format's name. `registry` lists them.

A job imports only the record that it needs, so adding a format reruns nothing.
"""
