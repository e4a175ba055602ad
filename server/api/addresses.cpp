#include "server/api/addresses.hpp"

#include <algorithm>
#include <memory>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "server/api/text.hpp"

namespace orrery::api {
namespace {

constexpr int mapped_bits = 96;
constexpr Network mapped_v4{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, mapped_bits};

bool is_virtual_interface(std::string_view name) {
  static constexpr auto prefixes = std::to_array<std::string_view>(
      {"docker", "br-", "veth", "virbr", "vmnet", "vbox", "podman", "lxc", "tun", "tap", "wg", "tailscale"});
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace

bool Network::is_v4() const { return mapped_v4.contains(*this); }

bool Network::contains(const Network& address) const {
  for (int bit = 0; bit < prefix_bits; bit += 8) {
    const int ignored = std::max(0, bit + 8 - prefix_bits);
    if ((bytes.at(bit / 8) ^ address.bytes.at(bit / 8)) >> ignored != 0) return false;
  }
  return true;
}

std::string Network::text() const {
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  const bool v4 = is_v4();
  return inet_ntop(v4 ? AF_INET : AF_INET6, &bytes.at(v4 ? mapped_bits / 8 : 0), buffer.data(),
                   buffer.size());
}

std::optional<Network> read_network(std::string_view text) {
  const std::size_t slash = text.find('/');
  std::string address(text.substr(0, slash));
  if (address.starts_with('[') && address.ends_with(']')) address = address.substr(1, address.size() - 2);
  Network network{mapped_v4.bytes};
  const bool v4 = inet_pton(AF_INET, address.c_str(), &network.bytes.at(mapped_bits / 8)) == 1;
  if (!v4 && inet_pton(AF_INET6, address.c_str(), network.bytes.data()) != 1) return std::nullopt;
  if (slash == std::string_view::npos) return network;

  const int bits = whole_number(text.substr(slash + 1)).value_or(-1);
  if (bits < 0 || bits > (v4 ? 32 : 128)) return std::nullopt;
  network.prefix_bits = bits + (v4 ? mapped_bits : 0);
  return network;
}

bool is_among(std::span<const Network> networks, std::string_view address) {
  const std::optional<Network> one = read_network(address);
  return one && std::ranges::any_of(networks, [&](const Network& network) { return network.contains(*one); });
}

bool is_this_machine(std::string_view host) {
  static const std::array own{*read_network("127.0.0.0/8"), *read_network("::1"), *read_network("0.0.0.0"),
                              *read_network("::")};
  return host == "localhost" || host.ends_with(".localhost") || is_among(own, host);
}

std::string client_of(std::string_view address) {
  std::optional<Network> network = read_network(address);
  if (!network) return std::string(address);
  if (!network->is_v4()) std::fill(network->bytes.begin() + 8, network->bytes.end(), 0);
  return network->text();
}

std::vector<std::string> local_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);

  std::vector<std::string> likely;
  std::vector<std::string> unlikely;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    if ((entry->ifa_flags & IFF_RUNNING) == 0 || (entry->ifa_flags & IFF_LOOPBACK) != 0) continue;
    std::array<char, INET_ADDRSTRLEN> buffer{};
    const std::string_view address =
        inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr, buffer.data(),
                  buffer.size());
    const bool is_unlikely = is_virtual_interface(entry->ifa_name) || address.starts_with("169.254.");
    (is_unlikely ? unlikely : likely).emplace_back(address);
  }
  likely.insert(likely.end(), unlikely.begin(), unlikely.end());
  return likely;
}

}  // namespace orrery::api
