#include "render/gl/renderer.hpp"

#include <algorithm>
#include <list>
#include <stdexcept>
#include <utility>

#include "render/gl/device.hpp"
#include "render/gl/fence.hpp"
#include "render/gl/passes/labels.hpp"
#include "render/gl/passes/passes.hpp"

namespace orrery::gl {

namespace {

bool needs_depth(const picture::Drawing& drawing) {
  if (std::holds_alternative<picture::Terrain>(drawing)) return true;
  const auto* blocks = std::get_if<picture::Blocks>(&drawing);
  return (blocks != nullptr && !blocks->style->arcs.empty()) ||
         std::holds_alternative<picture::Rock>(drawing);
}

/// A pane at the top left of an empty frame needs no target of its own.
const picture::Picture* pane_in_place(const picture::Picture& frame) {
  if (!frame.drawings.empty() || frame.panes.empty()) return nullptr;
  const auto& [picture, corner_px] = frame.panes.front();
  return corner_px == glm::ivec2(0) && picture->background == frame.background ? picture.get() : nullptr;
}

}  // namespace

struct Renderer::State {
  /// One RGBA8 image, with depths only for a picture that needs them: without a GPU, they or floats would
  /// cost more than most drawing does.
  struct RenderTarget {
    RenderTarget(glm::ivec2 size, bool has_depth) : size(size) {
      glBindRenderbuffer(GL_RENDERBUFFER, colour);
      glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
      if (!has_depth) return;
      glBindRenderbuffer(GL_RENDERBUFFER, depth.emplace());
      glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, size.x, size.y);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, *depth);
    }
    glm::ivec2 size;
    bool awaits_rows = false;
    Renderbuffer colour;
    std::optional<Renderbuffer> depth;
    Framebuffer framebuffer;
  };

  explicit State(const RendererOptions& options)
      : device(options.sibling != nullptr ? Device(options.sibling->state_->device, options.solo)
                                          : Device(options.device, options.solos)),
        maps(options.sibling != nullptr
                 ? options.sibling->state_->maps
                 : std::make_shared<TextureCache>(options.map_budget_bytes, options.map_in_use_for)),
        context(!options.plain_shaders && is_software(device.name()), *maps, options.solo.has_value()) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDisable(GL_DITHER);
    glClearDepth(0);  // Nearer is greater.
  }

  void bind_target(glm::ivec2 size, bool has_depth) {
    const auto found = std::ranges::find_if(targets, [&](const RenderTarget& target) {
      return target.size == size && target.depth.has_value() == has_depth;
    });
    if (found == targets.end()) {
      const DriverLock::Lent lent;
      targets.emplace_front(size, has_depth);
    } else {
      targets.splice(targets.begin(), targets, found);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, targets.front().framebuffer);
    glViewport(0, 0, size.x, size.y);
    targets.front().awaits_rows = false;
  }

  /// Leaves the picture's target bound, with those rows drawn and the rest cut off. Throws MapMissing.
  void draw_rows(const picture::Picture& picture, int first_row, int row_count) {
    bind_rows(picture, first_row, row_count);
    glClearColor(picture.background.r, picture.background.g, picture.background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_drawings(picture);
  }

  void bind_rows(const picture::Picture& picture, int first_row, int row_count) {
    const glm::ivec2 size{picture.viewport.width_px, picture.viewport.height_px};
    const picture::Picture* pane = pane_in_place(picture);
    bind_target(size, std::ranges::any_of((pane != nullptr ? *pane : picture).drawings, needs_depth));
    (row_count < size.y ? glEnable : glDisable)(GL_SCISSOR_TEST);
    glScissor(0, first_row, size.x, row_count);
  }

  void draw_drawings(const picture::Picture& picture) {
    context.begin(picture);
    for (const picture::Drawing& drawing : picture.drawings) {
      std::visit([&](const auto& one) { gl::draw(one, context); }, drawing);
    }
  }

  /// A pane with a corner is drawn by itself and copied in, since shaders count pixels from their target's.
  void draw_panes(const picture::Picture& frame, int first_row, int row_count) {
    for (const auto& [picture, corner_px] : frame.panes) {
      if (!corner_px) {
        draw_drawings(*picture);
        continue;
      }
      const int width = picture->viewport.width_px;
      const int top = std::max(first_row - corner_px->y, 0);
      const int bottom = std::min(first_row + row_count - corner_px->y, picture->viewport.height_px);
      if (top >= bottom) continue;
      if (picture.get() == pane_in_place(frame)) {
        glViewport(0, 0, width, picture->viewport.height_px);
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, top, width, bottom - top);
        draw_drawings(*picture);
        bind_rows(frame, first_row, row_count);
        continue;
      }
      draw_rows(*picture, top, bottom - top);
      const GLuint drawn = targets.front().framebuffer;
      bind_rows(frame, first_row, row_count);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
      glBlitFramebuffer(0, top, width, bottom, corner_px->x, corner_px->y + top, corner_px->x + width,
                        corner_px->y + bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, targets.front().framebuffer);
    }
    if (!frame.panes.empty()) context.begin(frame);
  }

  /// Keeps the sizes that were used last, and those of the latest pictures that are half drawn.
  void trim_targets() {
    constexpr int kept_px = 9'000'000;
    constexpr int kept_targets = 3;
    constexpr int kept_half_drawn = 3;
    int half_drawn = 0;
    int pixels = 0;
    int count = 0;
    targets.remove_if([&](const RenderTarget& target) {
      if (target.awaits_rows && ++half_drawn <= kept_half_drawn) return false;
      pixels += target.size.x * target.size.y;
      return pixels > kept_px || ++count > kept_targets;
    });
  }

  Device device;
  std::shared_ptr<TextureCache> maps;
  RenderContext context;
  LabelPass labels;
  std::list<RenderTarget> targets;
};

Renderer::Renderer(const RendererOptions& options) : shares_display_(!options.solo) {
  const DriverLock lock(shares_display_);
  state_ = std::make_unique<State>(options);
  DriverLock::suit_to_driver(!is_gpu());
}

Renderer::~Renderer() {
  const DriverLock lock(shares_display_);
  state_.reset();
}

const std::string& Renderer::name() const { return state_->device.name(); }
bool Renderer::is_gpu() const { return !is_software(name()); }
int Renderer::solos() const { return state_->device.solos(); }

void Renderer::draw(const picture::Picture& picture, picture::Image& out) {
  std::vector<MapLoad> kept;
  // It is sharpened only once, since moving terrain always asks for more, which only later pictures show.
  bool sharpened = false;
  for (bool drawn = false; !drawn;) {
    DrawAttempt attempt = draw_rows(picture, 0, picture.viewport.height_px, {&out});
    drawn = attempt.drawn && (attempt.loads.empty() || std::exchange(sharpened, true));
    for (MapLoad& load : attempt.loads) kept.emplace_back(std::move(load))();
  }
}

void Renderer::release_memory() {
  for (State::RenderTarget& target : state_->targets) target.awaits_rows = false;
  {
    const DriverLock lock(shares_display_);
    state_->context.drop_spares();
  }
  // The driver holds on to the last textures that it drew with, until it draws again.
  picture::Picture blank{.viewport = {1, 1, 1, 1}};
  blank.drawings.emplace_back(picture::Sprites{{picture::Sprite{}}});
  picture::Image pixel;
  draw(blank, pixel);
}

std::size_t Renderer::map_bytes() const { return state_->maps->bytes(); }

DrawAttempt Renderer::draw_rows(const picture::Picture& picture, int first_row, int row_count,
                                const Prints& out, const std::function<void()>& issued) {
  const glm::ivec2 size{picture.viewport.width_px, picture.viewport.height_px};
  const auto read_into = [&](picture::Image& image) {
    Fence().wait();
    // The shaders draw upside down, so that GL's first row is the top one.
    glReadPixels(0, first_row, size.x, row_count, GL_RGBA, GL_UNSIGNED_BYTE,
                 &image.bytes[image.offset(0, first_row)]);
  };

  for (picture::Image* image : {out.bare, out.labelled}) {
    if (image == nullptr) continue;
    image->width = size.x;
    image->height = size.y;
    image->channels = 4;
    image->bytes.resize(image->offset(0, size.y));
  }

  const DriverLock lock(shares_display_);
  try {
    state_->draw_rows(picture, first_row, row_count);
    state_->draw_panes(picture, first_row, row_count);
  } catch (const MapMissing&) {
    state_->trim_targets();
    return {.loads = state_->context.take_loads()};
  }
  if (issued) issued();
  if (out.bare != nullptr) read_into(*out.bare);
  if (out.labelled != nullptr) {
    if (!picture.label_backs.segments.empty()) gl::draw(picture.label_backs, state_->context);
    state_->labels.draw(picture, state_->context);
    read_into(*out.labelled);
  }
  const GLenum error = glGetError();
  state_->targets.front().awaits_rows = error == GL_NO_ERROR && first_row + row_count < size.y;
  state_->trim_targets();
  if (error != GL_NO_ERROR) throw std::runtime_error("OpenGL error " + std::to_string(error));
  return {.drawn = true, .loads = state_->context.take_loads()};
}

}  // namespace orrery::gl
