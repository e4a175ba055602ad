#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orrery::protocol {

/// A BCP 47 tag, from that or from a system's spelling of one: "pt-BR" from "pt_BR.UTF-8". Nothing if it is
/// neither. An empty text is an empty tag.
std::optional<std::string> language_tag(std::string_view typed);

inline constexpr std::string_view a_language_tag = "a language's tag, such as de or pt-BR";

}  // namespace orrery::protocol
