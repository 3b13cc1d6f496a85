"""Line checks: each rewritten expression against its old form, on the arguments it really got."""
