#include "model/h100.hpp"

#include <algorithm>
#include <array>

namespace cdplab {
namespace {

constexpr int kWarpThreads = 32;
constexpr int kBlockThreads = h100::kMaxThreadsPerBlock;
constexpr int kResidentThreads = 2048;
constexpr int kResidentBlocks = 32;
constexpr int kResidentSharedBytes = 233'472;
constexpr int kReservedSharedBytes = 1024;
constexpr int kSharedGranule = 128;
constexpr int kLastAttribute = 147;

struct AttributeValue {
  int attribute;
  int value;
};

// Those that are not 0.
constexpr std::array kAttributeValues = std::to_array<AttributeValue>({
    {1, kBlockThreads},               // MaxThreadsPerBlock
    {2, 1024},                        // MaxBlockDimX
    {3, 1024},                        // MaxBlockDimY
    {4, 64},                          // MaxBlockDimZ
    {5, 2147483647},                  // MaxGridDimX
    {6, 65535},                       // MaxGridDimY
    {7, 65535},                       // MaxGridDimZ
    {8, 49152},                       // MaxSharedMemoryPerBlock
    {9, 65536},                       // TotalConstantMemory
    {10, kWarpThreads},               // WarpSize
    {11, 2147483647},                 // MaxPitch
    {12, 65536},                      // MaxRegistersPerBlock
    {13, 1980000},                    // ClockRate
    {14, 512},                        // TextureAlignment
    {15, 1},                          // GpuOverlap
    {16, h100::kMultiprocessors},     // MultiProcessorCount
    {19, 1},                          // CanMapHostMemory
    {21, 131072},                     // MaxTexture1DWidth
    {22, 131072},                     // MaxTexture2DWidth
    {23, 65536},                      // MaxTexture2DHeight
    {24, 16384},                      // MaxTexture3DWidth
    {25, 16384},                      // MaxTexture3DHeight
    {26, 16384},                      // MaxTexture3DDepth
    {27, 32768},                      // MaxTexture2DLayeredWidth
    {28, 32768},                      // MaxTexture2DLayeredHeight
    {29, 2048},                       // MaxTexture2DLayeredLayers
    {30, 512},                        // SurfaceAlignment
    {31, 1},                          // ConcurrentKernels
    {32, 1},                          // EccEnabled
    {34, 6},                          // PciDeviceId
    {36, 2619000},                    // MemoryClockRate
    {37, 5120},                       // GlobalMemoryBusWidth
    {38, 52428800},                   // L2CacheSize
    {39, kResidentThreads},           // MaxThreadsPerMultiProcessor
    {40, 3},                          // AsyncEngineCount
    {41, 1},                          // UnifiedAddressing
    {42, 32768},                      // MaxTexture1DLayeredWidth
    {43, 2048},                       // MaxTexture1DLayeredLayers
    {45, 32768},                      // MaxTexture2DGatherWidth
    {46, 32768},                      // MaxTexture2DGatherHeight
    {47, 8192},                       // MaxTexture3DWidthAlt
    {48, 8192},                       // MaxTexture3DHeightAlt
    {49, 32768},                      // MaxTexture3DDepthAlt
    {51, 32},                         // TexturePitchAlignment
    {52, 32768},                      // MaxTextureCubemapWidth
    {53, 32768},                      // MaxTextureCubemapLayeredWidth
    {54, 2046},                       // MaxTextureCubemapLayeredLayers
    {55, 32768},                      // MaxSurface1DWidth
    {56, 131072},                     // MaxSurface2DWidth
    {57, 65536},                      // MaxSurface2DHeight
    {58, 16384},                      // MaxSurface3DWidth
    {59, 16384},                      // MaxSurface3DHeight
    {60, 16384},                      // MaxSurface3DDepth
    {61, 32768},                      // MaxSurface1DLayeredWidth
    {62, 2048},                       // MaxSurface1DLayeredLayers
    {63, 32768},                      // MaxSurface2DLayeredWidth
    {64, 32768},                      // MaxSurface2DLayeredHeight
    {65, 2048},                       // MaxSurface2DLayeredLayers
    {66, 32768},                      // MaxSurfaceCubemapWidth
    {67, 32768},                      // MaxSurfaceCubemapLayeredWidth
    {68, 2046},                       // MaxSurfaceCubemapLayeredLayers
    {69, 268435456},                  // MaxTexture1DLinearWidth
    {70, 131072},                     // MaxTexture2DLinearWidth
    {71, 65000},                      // MaxTexture2DLinearHeight
    {72, 2097120},                    // MaxTexture2DLinearPitch
    {73, 32768},                      // MaxTexture2DMipmappedWidth
    {74, 32768},                      // MaxTexture2DMipmappedHeight
    {75, 9},                          // ComputeCapabilityMajor
    {77, 32768},                      // MaxTexture1DMipmappedWidth
    {78, 1},                          // StreamPrioritiesSupported
    {79, 1},                          // GlobalL1CacheSupported
    {80, 1},                          // LocalL1CacheSupported
    {81, kResidentSharedBytes},       // MaxSharedMemoryPerMultiprocessor
    {82, 65536},                      // MaxRegistersPerMultiprocessor
    {83, 1},                          // ManagedMemory
    {87, 2},                          // SingleToDoublePrecisionPerfRatio
    {89, 1},                          // ConcurrentManagedAccess
    {90, 1},                          // ComputePreemptionSupported
    {91, 1},                          // CanUseHostPointerForRegisteredMem
    {95, 1},                          // CooperativeLaunch
    {97, h100::kSharedBytesByOptIn},  // MaxSharedMemoryPerBlockOptin
    {99, 1},                          // HostRegisterSupported
    {106, kResidentBlocks},           // MaxBlocksPerMultiprocessor
    {108, 32768000},                  // MaxPersistingL2CacheSize
    {109, 134217728},                 // MaxAccessPolicyWindowSize
    {111, kReservedSharedBytes},      // ReservedSharedMemoryPerBlock
    {112, 1},                         // SparseCudaArraySupported
    {113, 1},                         // HostRegisterReadOnlySupported
    {114, 1},                         // TimelineSemaphoreInteropSupported
    {115, 1},                         // MemoryPoolsSupported
    {116, 1},                         // GPUDirectRDMASupported
    {117, 1},                         // GPUDirectRDMAFlushWritesOptions
    {118, 100},                       // GPUDirectRDMAWritesOrdering
    {119, 9},                         // MemoryPoolSupportedHandleTypes
    {120, 1},                         // ClusterLaunch
    {121, 1},                         // DeferredMappingCudaArraySupported
    {125, 1},                         // IpcEventSupport
    {126, 4},                         // MemSyncDomainCount
    {131, -1},                        // NumaId
    {139, 590352606},                 // GpuPciDeviceId
    {140, 381685982},                 // GpuPciSubsystemId
    {142, 1},                         // HostNumaMemoryPoolsSupported
    {144, 1},                         // HostMemoryPoolsSupported
});

}  // namespace

std::optional<int> device_attribute(int attribute) {
  if (attribute < 1 || attribute > kLastAttribute) return std::nullopt;
  const auto* found = std::ranges::find(kAttributeValues, attribute, &AttributeValue::attribute);
  return found == kAttributeValues.end() ? 0 : found->value;
}

int active_blocks_per_multiprocessor(int threads, std::size_t shared_bytes) {
  if (threads < 1 || threads > kBlockThreads || shared_bytes > h100::kSharedBytesByOptIn) return 0;
  const int warps = (threads + kWarpThreads - 1) / kWarpThreads;
  const int granules = (int(shared_bytes) + kSharedGranule - 1) / kSharedGranule;
  return std::min({kResidentBlocks, kResidentThreads / kWarpThreads / warps,
                   kResidentSharedBytes / (granules * kSharedGranule + kReservedSharedBytes)});
}

}  // namespace cdplab
