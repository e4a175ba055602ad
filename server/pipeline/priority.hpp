#pragma once

namespace orrery::pipeline {

/// How much nicer than the network thread, since an input's camera must not wait for a frame. Each five
/// leave a third of the share of a core.
enum class Priority : unsigned char { classes = 7, usual = 12, loading = 15 };

/// For this thread, and those that it starts. Without privileges it can never be raised again.
void lower_priority_to(Priority priority);

}  // namespace orrery::pipeline
