#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "protocol/input.hpp"
#include "protocol/link.hpp"
#include "render/picture/viewport.hpp"
#include "server/scene/common/viewpoint.hpp"

namespace orrery::picture {
struct Picture;
}

namespace orrery::scene {

/// The world outside a view. Scenes read no clock of their own.
struct Context {
  picture::Viewport viewport;
  double unix_s = 0;  ///< The real time.
  /// A person's screen, where a link's field widens if its subject would be cut off. A snapshot's never does.
  bool fits_subject = false;
  /// The camera, objects and labels of the last picture that was sent, to pick from. It needs no drawings.
  std::shared_ptr<const picture::Picture> shown;
};

/// One row gives a command's key, its line of help and its touch control.
struct CommandRow {
  std::string_view id;
  std::string_view keys;  ///< KeyboardEvent.key values parted by '|'; empty for none.
  std::string_view label;
  std::string_view group;  ///< Its heading in the help.
  bool held = false;       ///< Acts while its key is down, or from value true to value false.
  bool client = false;     ///< The page carries it out.
};

enum class LayerGroup : unsigned char { annotation, nature, panels, diagram };

/// A layer is switched by the command of the same id.
struct LayerRow {
  std::string_view id;
  LayerGroup group;
  std::string_view key;
  std::string_view label;
  char letter = 0;  ///< In a link's `s=`; 0 for a layer that has a key of its own there.
  bool on_by_default = true;
};

struct Outcome {
  std::optional<std::string> open;   ///< A link that replaces this view, as when a key leaves the scene.
  std::optional<std::string> reply;  ///< A whole JSON message for the sender alone, such as what is hovered.
  bool changed = true;               ///< False when the picture is the same as before.
};

enum class LinkTime : unsigned char {
  fixed,
  now,
  tonight,
  resumed,  ///< To come back to this view: `t=now` while it shows the present, and else fixed.
};

/// All the state of one view. Its room owns it; the render thread gets clones, so const members must be
/// safe to call on different clones at once.
class View {
 public:
  virtual ~View() = default;
  virtual std::unique_ptr<View> clone() const = 0;

  /// Throws protocol::Error and changes nothing when the input is wrong. Unbound keys are ignored.
  virtual Outcome apply(const protocol::Input& input, const Context& context) = 0;
  /// Moves the clock, flights and held keys on by so many real seconds.
  virtual void advance(double elapsed_s, const Context& context) = 0;
  /// Starts this view as a flight from another, if the scene can; link() tells where it ends.
  virtual void arrive_from(const View& /*earlier*/) {}
  /// Throws protocol::Error "unknown_target" when the link names something that is not there. A live view
  /// opens anyway and says so, but a snapshot must fail.
  virtual void require_whole() const {}

  /// The content hashes of the users' files that it shows. Such a view is private to this server's own pages.
  virtual std::vector<std::string> documents() const { return {}; }

  /// True during a flight or while a key is held: the link is not settled.
  virtual bool in_transit() const = 0;
  /// Real seconds until something will have moved by half a pixel; infinite when nothing moves.
  virtual double seconds_until_moved(const picture::Viewport& viewport) const = 0;
  /// True when the link that opened it shows something else each time, as `t=now` does.
  virtual bool opened_at_real_time() const = 0;

  virtual picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const = 0;
  /// That of picture(), for a small part of its cost.
  virtual Viewpoint viewpoint(const picture::Viewport& viewport) const = 0;
  /// How far the subject reaches from the picture's middle, in CSS pixels. A screen of another shape may cut
  /// off the rest.
  virtual double subject_px(const picture::Viewport& viewport) const = 0;
  virtual std::string link(LinkTime time) const = 0;
  /// ISO 8601, to the second.
  virtual std::string utc() const = 0;
  /// A sentence, for alt text.
  virtual std::string description() const = 0;
  /// What the panels show. It must not change merely because the clock runs at a steady rate.
  virtual nlohmann::json status() const = 0;
  /// The same with the names of another language.
  virtual nlohmann::json status_in(std::string_view /*language*/) const { return status(); }
};

/// A kind of view. Immutable, and it outlives its views.
class Scene {
 public:
  virtual ~Scene() = default;
  virtual std::string_view name() const = 0;
  virtual std::span<const CommandRow> commands() const = 0;
  virtual std::span<const LayerRow> layers() const = 0;
  /// The text of a label with this handle in a language, unless it is the same in all.
  virtual std::optional<std::string> name_in(std::string_view /*language*/, std::uint64_t /*handle*/) const {
    return std::nullopt;
  }
  /// Throws protocol::Error: "bad_link" or "unknown_target".
  virtual std::unique_ptr<View> open(const protocol::Link& link, const Context& context) const = 0;
};

struct Opened {
  const Scene* scene = nullptr;
  std::unique_ptr<View> view;
};

/// Opens a link of any scene.
class Opener {
 public:
  virtual ~Opener() = default;
  virtual Opened open(const protocol::Link& link, const Context& context) const = 0;
  Opened open(std::string_view text, const Context& context) const {
    return open(protocol::read_link(text), context);
  }
  /// Of the languages that things have names in, the best for a BCP 47 tag. It lives as long as this does.
  virtual std::string_view language_for(std::string_view /*tag*/) const { return {}; }
  /// What a viewer who brings no link sees.
  virtual std::string_view first_link() const { return {}; }
};

}  // namespace orrery::scene
