#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "render/gl/device_choice.hpp"
#include "render/picture/image.hpp"

namespace orrery::picture {
struct Picture;
}

namespace orrery::gl {

class Renderer;

struct RendererOptions {
  DeviceWish device = DeviceWish::any;
  bool plain_shaders = false;  ///< Compiles them as for a GPU, even in software.
  /// A renderer of another thread, whose device and maps this one shares, and which must outlive it.
  const Renderer* sibling = nullptr;
  /// For the first renderer, in software: how many solos there may be. No other thread may be at work.
  int solos = 0;
  /// Which of its sibling's solos this is. A solo draws on its own thread alone, which in a crowd wastes less
  /// than sharing the cores does. It has copies of small maps only, and leaves other pictures undrawn.
  std::optional<int> solo;
  /// Past this, maps are evicted once no picture has needed them for `map_in_use_for`.
  std::size_t map_budget_bytes = 384'000'000;
  std::chrono::milliseconds map_in_use_for{4000};
};

struct DrawAttempt {
  bool drawn = false;  ///< Otherwise run the loads, keep them, and try again.
  /// Each decodes a map, on any thread, and keeps it from eviction while it exists. After a picture that
  /// was drawn, they sharpen later ones.
  std::vector<std::function<void()>> loads;
};

/// Where a picture's pixels go. At least one is wanted.
struct Prints {
  picture::Image* labelled = nullptr;
  picture::Image* bare = nullptr;  ///< Without the labels.
};

/// Picture in, pixels out, with no display. It must be made, used and destroyed on one thread.
class Renderer {
 public:
  /// Throws std::runtime_error, naming the cause, when no device will do.
  explicit Renderer(const RendererOptions& options = {});
  ~Renderer();

  /// GL_RENDERER.
  const std::string& name() const;
  bool is_gpu() const;
  int solos() const;

  /// Fills `out` with RGBA at the viewport's real size, reusing its memory. Alpha means nothing.
  void draw(const picture::Picture& picture, picture::Image& out);
  /// The same for some rows only, leaving the others of `out` alone, and decoding no map. Other pictures may
  /// be drawn in between. `issued` is called once nothing is missing, before the wait for the pixels.
  DrawAttempt draw_rows(const picture::Picture& picture, int first_row, int row_count, const Prints& out,
                        const std::function<void()>& issued = {});

  /// For when there is nothing to draw: evicts maps that are over the budget, and drops large targets and old
  /// shaders.
  void release_memory();
  std::size_t map_bytes() const;

 private:
  struct State;
  bool shares_display_;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::gl
