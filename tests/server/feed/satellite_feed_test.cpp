#include "server/feed/satellite_feed.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <fstream>
#include <mutex>
#include <thread>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/error.hpp"

namespace orrery::feed {
namespace {

namespace fs = std::filesystem;

constexpr double hour_s = 3600;
constexpr double start_s = 1.8e9;

std::string table_with(int number) {
  return fmt::format(
      "OBJECT_NAME,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,"
      "NORAD_CAT_ID,BSTAR\n"
      "KRYPTON,2027-01-15T00:00:00,15.5,0.001,51,10,20,30,{},0.0001\n",
      number);
}

std::string http_answer(int status, const std::string& body, const std::string& headers = "") {
  return fmt::format("HTTP/1.1 {} X\r\nContent-Length: {}\r\n{}\r\n{}", status, body.size(), headers, body);
}

/// A web server on loopback, which gives everyone one answer.
class MockService {
 public:
  MockService() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(listener_, general, size) | listen(listener_, 4) | getsockname(listener_, general, &size),
              0);
    url = fmt::format("http://127.0.0.1:{}/gp.php?GROUP=active", ntohs(address.sin_port));
    thread_ = std::jthread([this] {
      for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; close(client)) {
        std::array<char, 4096> request{};
        recv(client, request.data(), request.size(), 0);
        const std::scoped_lock lock(mutex_);
        ++requests;
        send(client, answer_.data(), answer_.size(), MSG_NOSIGNAL);
      }
    });
  }

  ~MockService() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
  }

  void answer(std::string text) {
    const std::scoped_lock lock(mutex_);
    answer_ = std::move(text);
  }

  std::string url;
  std::atomic<int> requests = 0;

 private:
  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  std::mutex mutex_;
  std::string answer_ = http_answer(200, table_with(100001));
  std::jthread thread_;
};

class Feed : public testing::Test {
 protected:
  Feed() {
    std::string name = testing::TempDir() + "orrery-XXXXXX";
    folder = mkdtemp(name.data());
    setenv("no_proxy", "127.0.0.1", 1);  // NOLINT(concurrency-mt-unsafe): the mock's thread reads no variable
  }
  ~Feed() override { fs::remove_all(folder); }

  bool has(int number) const { return store.current()->find(number) != nullptr; }

  fs::path folder;
  MockService service;
  assets::SatelliteStore store{"data/sky"};
};

TEST_F(Feed, AsksNoMoreThanOnceInTwoHoursEvenAcrossARestart) {
  SatelliteFeed feed(service.url, folder, store);
  EXPECT_EQ(service.requests, 0);
  EXPECT_TRUE(feed.refresh_at(start_s));
  EXPECT_TRUE(has(100001));
  EXPECT_FALSE(feed.refresh_at(start_s + 2 * hour_s));

  assets::SatelliteStore next_store("data/sky");
  SatelliteFeed restarted(service.url, folder, next_store);
  EXPECT_NE(next_store.current()->find(100001), nullptr);
  EXPECT_FALSE(restarted.refresh_at(start_s + 2 * hour_s));
  EXPECT_EQ(service.requests, 1);

  service.answer(http_answer(200, table_with(100002)));
  EXPECT_TRUE(restarted.refresh_at(start_s + 2.1 * hour_s));
  // The one beside it takes the copy, and does not ask.
  EXPECT_TRUE(feed.refresh_at(start_s + 2.2 * hour_s));
  EXPECT_EQ(service.requests, 2);
  EXPECT_TRUE(has(100001) && has(100002));
}

TEST_F(Feed, LosesNothingToABadRefresh) {
  SatelliteFeed feed(service.url, folder, store);
  ASSERT_TRUE(feed.refresh_at(start_s));
  const std::size_t revision = store.revision();
  const std::string whole = http_answer(200, table_with(100002));
  double now_s = start_s;
  for (const std::string& bad :
       {http_answer(200, ""), http_answer(200, "<html>Sign in</html>"),
        http_answer(200, table_with(100002) + "BROKEN,1\n"), whole.substr(0, whole.size() - 3), std::string(),
        http_answer(503, table_with(100002))}) {
    service.answer(bad);
    const int before = service.requests;
    EXPECT_FALSE(feed.refresh_at(now_s += 3 * hour_s)) << bad;
    EXPECT_FALSE(feed.refresh_at(now_s + hour_s));
    EXPECT_EQ(service.requests, before + 1);
    EXPECT_EQ(store.revision(), revision);
  }
  assets::SatelliteStore next_store("data/sky");
  const SatelliteFeed restarted(service.url, folder, next_store);
  EXPECT_EQ(next_store.revision(), revision);
}

TEST_F(Feed, LeavesAnAddressAloneForADayAfterARefusalOrARedirection) {
  const MockService elsewhere;
  service.answer(http_answer(301, "", "Location: " + elsewhere.url + "\r\n"));
  SatelliteFeed feed(service.url, std::nullopt, store);
  EXPECT_FALSE(feed.refresh_at(start_s));
  service.answer(http_answer(200, table_with(100001)));
  EXPECT_FALSE(feed.refresh_at(start_s + 23 * hour_s));
  EXPECT_TRUE(feed.refresh_at(start_s + 25 * hour_s));
  EXPECT_EQ(service.requests, 2);
  EXPECT_EQ(elsewhere.requests, 0);
}

TEST_F(Feed, ReadsAFileAgainWhenItChanges) {
  const fs::path file = folder / "satellites.csv";
  EXPECT_THROW(SatelliteFeed(file.string(), folder, store), protocol::Error);
  int saves = 0;
  const auto save = [&](const std::string& text) {
    std::ofstream(file) << text;
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(++saves));
  };
  save(table_with(100001));
  SatelliteFeed feed(file.string(), folder, store);
  EXPECT_FALSE(feed.refresh());
  save("damaged");
  EXPECT_FALSE(feed.refresh());
  save(table_with(100002));
  EXPECT_TRUE(feed.refresh());
  EXPECT_TRUE(has(100001) && has(100002));
}

}  // namespace
}  // namespace orrery::feed
