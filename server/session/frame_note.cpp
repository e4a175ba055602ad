#include "server/session/frame_note.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/format.h>

#include "server/session/notices.hpp"

namespace orrery::session {
namespace {

/// A start code and a unit of a type that H.264 leaves unspecified, so that a decoder would pass over the
/// note.
constexpr std::string_view note_start{"\0\0\1\x1f", 4};

std::string hex_colour(const glm::vec4& colour) {
  const glm::ivec4 bytes = glm::clamp(colour, 0.0F, 1.0F) * 255.0F + 0.5F;
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b, bytes.a);
}

}  // namespace

Bytes FrameNote::for_viewer(const Viewer& viewer) {
  const auto [camera, labels] = viewer.features;
  if (!camera && !labels) return nullptr;
  Bytes& note = written_[{labels, labels ? viewer.language : std::string_view()}];
  if (!note) {
    note = std::make_shared<const std::string>(fmt::format(
        R"({}{{"camera":{{{}}},"milkyWay":{:.2g}{}{}}})", note_start,
        camera_fields(view_->viewpoint(picture_->viewport), stamp_), picture_->milky_way,
        picture_->on_paper ? R"(,"paper":true)" : "", labels ? label_fields(viewer.language) : ""));
  }
  return note;
}

std::size_t FrameNote::most_bytes() const {
  std::size_t most = 0;
  for (const auto& [form, note] : written_) most = std::max(most, note->size());
  return most;
}

std::string FrameNote::label_fields(std::string_view language) const {
  constexpr std::array sample_names{"", "patch", "line", "dashes", "thick-line"};
  // The header gives a note's length in 16 bits. In motion the weakest labels are not worth their bits.
  const std::size_t most_bytes = picture_->detail == picture::Detail::still ? 40'000 : 4'000;
  std::string labels;
  std::string legend;
  for (const picture::Label& label : picture_->labels) {
    if (labels.size() + legend.size() > most_bytes) break;
    const auto name = label.handle != 0 && language != picture_->viewport.language
                          ? scene_->name_in(language, label.handle)
                          : std::nullopt;
    const std::string text = json_string(name ? *name : std::string_view(label.text).substr(0, 1000));
    if (label.in_legend) {
      fmt::format_to(std::back_inserter(legend), R"({}[{},"{}","{}"])", legend.empty() ? "" : ",", text,
                     sample_names.at(static_cast<std::size_t>(*label.in_legend)),
                     hex_colour({label.sample_colour, 1}));
    } else {
      fmt::format_to(std::back_inserter(labels), R"({}[{},{:.1f},{:.1f},{:.0f},{:.3g},"{}",{}])",
                     labels.empty() ? "" : ",", text, label.at.x, label.at.y, label.gap,
                     label.size / picture_->viewport.text_scale, hex_colour(label.colour),
                     (label.beside_disc ? 1 : 0) | (label.backed ? 2 : 0));
    }
  }
  std::string fields = fmt::format(R"(,"labels":[{}])", labels);
  if (!legend.empty()) fmt::format_to(std::back_inserter(fields), R"(,"legend":[{}])", legend);
  if (const auto& marker = picture_->marker)
    fmt::format_to(std::back_inserter(fields), R"(,"marker":[{:.1f},{:.1f},{:.1f}])", marker->at.x,
                   marker->at.y, marker->radius);
  return fields;
}

}  // namespace orrery::session
