#include "server/sky/deep_sky.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fmt/format.h>

namespace orrery::sky {

std::optional<std::string> designation_in(std::string_view slug) {
  constexpr auto catalogues = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"m", "M"},          {"messier", "M"}, {"ngc", "NGC"},       {"ic", "IC"},   {"c", "C"},
       {"caldwell", "C"},   {"mel", "Mel"},   {"melotte", "Mel"},   {"b", "B"},     {"barnard", "B"},
       {"sh2", "Sh2"},      {"sh-2", "Sh2"},  {"sharpless", "Sh2"}, {"rcw", "RCW"}, {"cr", "Cr"},
       {"collinder", "Cr"}, {"vdb", "vdB"},   {"abell", "Abell"},   {"ldn", "LDN"}, {"lbn", "LBN"},
       {"pgc", "PGC"},      {"ugc", "UGC"}});
  for (const auto& [typed, catalogue] : catalogues) {
    if (!slug.starts_with(typed)) continue;
    std::string_view rest = slug.substr(typed.size());
    rest.remove_prefix(std::min(rest.find_first_not_of("-0"), rest.size()));
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
    rest.remove_prefix(number.size());
    if (rest.size() == 2 && rest[0] == '-') rest.remove_prefix(1);
    const bool lettered = rest.size() == 1 && rest[0] >= 'a' && rest[0] <= 'f' && catalogue.ends_with('C') &&
                          catalogue.size() > 1;
    if (number.empty() || !(rest.empty() || lettered)) continue;
    return fmt::format("{} {}{}", catalogue, number,
                       lettered ? std::string(1, static_cast<char>(std::toupper(rest[0]))) : "");
  }
  return std::nullopt;
}

std::string designation_in_words(std::string_view designation) {
  const std::string_view catalogue = designation.substr(0, designation.find(' '));
  const std::string_view number = designation.substr(catalogue.size() + 1);
  if (catalogue == "M") return fmt::format("M{}", number);
  if (catalogue == "Sh2") return fmt::format("Sh2-{}", number);
  if (catalogue == "C") return fmt::format("Caldwell {}", number);
  if (catalogue == "B") return fmt::format("Barnard {}", number);
  return std::string(designation);
}

}  // namespace orrery::sky
