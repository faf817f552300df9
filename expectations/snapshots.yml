# The snapshots as loaded, each column under its own name. The reader has checked their shape.
expectations: []
