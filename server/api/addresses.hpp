#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::api {

/// An IP address, or a block of them. IPv4 is held as mapped into IPv6.
struct Network {
  std::array<std::uint8_t, 16> bytes{};
  int prefix_bits = 128;

  bool is_v4() const;
  bool contains(const Network& address) const;
  /// Without the prefix length.
  std::string text() const;
};

/// "10.0.0.7", "10.0.0.0/8", "fd00::/8" or "[::1]".
std::optional<Network> read_network(std::string_view text);
bool is_among(std::span<const Network> networks, std::string_view address);
/// True for an address or a name that means "this machine" wherever it is used.
bool is_this_machine(std::string_view host);

/// Who the limits count an address as. One IPv6 customer has a whole /64 to send from.
std::string client_of(std::string_view address);

/// This machine's IPv4 addresses, the likeliest to be on the school's network first.
std::vector<std::string> local_addresses();

}  // namespace orrery::api
