#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <embree3/rtcore.h>

#include <hackles/world/triangle_mesh.hpp>
#include <hackles/world/world.hpp>

namespace hackles::bench {

/// Embree on one thread, in its watertight mode and with its best tree.
class EmbreeWorld final : public World {
 public:
  /// Streams of this many rays stay in the cache.
  static constexpr std::size_t stream_size = 512;

  explicit EmbreeWorld(const TriangleMesh& mesh) {
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    copy_into(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
    copy_into(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_.get());
  }

  static RTCRay segment(Vec3 from, Vec3 to) {
    const Vec3 way = to - from;
    return {from.x, from.y, from.z, 0.0F, way.x, way.y, way.z, 0.0F, 1.0F, ~0U, 0, 0};
  }

  static bool got_through(const RTCRay& ray) { return ray.tfar >= 0.0F; }

  /// The coherent flag and single rays are slower on these workloads, or no faster.
  void cast(std::span<RTCRay> stream) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1M(scene_.get(), &context, stream.data(), static_cast<unsigned>(stream.size()),
                  sizeof(RTCRay));
  }

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    for (std::size_t first = 0; first < rays.size(); first += stream_.size()) {
      const std::size_t count = std::min(stream_.size(), rays.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        stream_[i] = segment(rays[first + i].from, rays[first + i].to);
      }
      cast({stream_.data(), count});
      for (std::size_t i = 0; i < count; ++i) {
        clear[first + i] = static_cast<float>(got_through(stream_[i]));
      }
    }
  }

 private:
  template <class Item>
  static void copy_into(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                        const std::vector<Item>& items) {
    std::ranges::copy(items, static_cast<Item*>(rtcSetNewGeometryBuffer(
                                 geometry, type, 0, format, sizeof(Item), items.size())));
  }

  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"),
                                                                    rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()),
                                                                 rtcReleaseScene};
  std::vector<RTCRay> stream_{2 * stream_size};
};

/// Whether two contenders that differ on so many of so many rays agree. Rounding alone decides
/// about a ray that grazes an edge.
constexpr bool only_grazes_differ(std::size_t differing, std::size_t rays) {
  return differing * 5000 <= rays;
}

}  // namespace hackles::bench
