"""Each language behind one protocol: recognise, build, launch and inspect source."""
