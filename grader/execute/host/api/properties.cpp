// What the device says about itself.

#include <cstring>

#include "execute/host/call.hpp"
#include "model/h100.hpp"

namespace cdplab::execute::host {
namespace {

int h100_has(cudaDeviceAttr attribute) { return device_attribute(attribute).value_or(0); }

void describe_processors(cudaDeviceProp& p) {
  p.maxThreadsPerBlock = h100_has(cudaDevAttrMaxThreadsPerBlock);
  p.regsPerBlock = h100_has(cudaDevAttrMaxRegistersPerBlock);
  p.warpSize = h100_has(cudaDevAttrWarpSize);
  p.major = h100_has(cudaDevAttrComputeCapabilityMajor);
  p.minor = h100_has(cudaDevAttrComputeCapabilityMinor);
  p.multiProcessorCount = h100_has(cudaDevAttrMultiProcessorCount);
  p.canMapHostMemory = h100_has(cudaDevAttrCanMapHostMemory);
  p.concurrentKernels = h100_has(cudaDevAttrConcurrentKernels);
  p.ECCEnabled = h100_has(cudaDevAttrEccEnabled);
  p.pciDeviceID = h100_has(cudaDevAttrPciDeviceId);
  p.asyncEngineCount = h100_has(cudaDevAttrAsyncEngineCount);
  p.unifiedAddressing = h100_has(cudaDevAttrUnifiedAddressing);
  p.memoryBusWidth = h100_has(cudaDevAttrGlobalMemoryBusWidth);
  p.l2CacheSize = h100_has(cudaDevAttrL2CacheSize);
  p.persistingL2CacheMaxSize = h100_has(cudaDevAttrMaxPersistingL2CacheSize);
  p.maxThreadsPerMultiProcessor = h100_has(cudaDevAttrMaxThreadsPerMultiProcessor);
  p.streamPrioritiesSupported = h100_has(cudaDevAttrStreamPrioritiesSupported);
  p.globalL1CacheSupported = h100_has(cudaDevAttrGlobalL1CacheSupported);
  p.localL1CacheSupported = h100_has(cudaDevAttrLocalL1CacheSupported);
  p.regsPerMultiprocessor = h100_has(cudaDevAttrMaxRegistersPerMultiprocessor);
  p.managedMemory = h100_has(cudaDevAttrManagedMemory);
  p.concurrentManagedAccess = h100_has(cudaDevAttrConcurrentManagedAccess);
  p.computePreemptionSupported = h100_has(cudaDevAttrComputePreemptionSupported);
  p.canUseHostPointerForRegisteredMem = h100_has(cudaDevAttrCanUseHostPointerForRegisteredMem);
  p.cooperativeLaunch = h100_has(cudaDevAttrCooperativeLaunch);
  p.maxBlocksPerMultiProcessor = h100_has(cudaDevAttrMaxBlocksPerMultiprocessor);
  p.accessPolicyMaxWindowSize = h100_has(cudaDevAttrMaxAccessPolicyWindowSize);
  p.hostRegisterSupported = h100_has(cudaDevAttrHostRegisterSupported);
  p.memoryPoolsSupported = h100_has(cudaDevAttrMemoryPoolsSupported);
  p.clusterLaunch = h100_has(cudaDevAttrClusterLaunch);
  p.maxThreadsDim[0] = h100_has(cudaDevAttrMaxBlockDimX);
  p.maxThreadsDim[1] = h100_has(cudaDevAttrMaxBlockDimY);
  p.maxThreadsDim[2] = h100_has(cudaDevAttrMaxBlockDimZ);
  p.maxGridSize[0] = h100_has(cudaDevAttrMaxGridDimX);
  p.maxGridSize[1] = h100_has(cudaDevAttrMaxGridDimY);
  p.maxGridSize[2] = h100_has(cudaDevAttrMaxGridDimZ);
  p.sharedMemPerBlock = h100_has(cudaDevAttrMaxSharedMemoryPerBlock);
  p.sharedMemPerBlockOptin = h100_has(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  p.sharedMemPerMultiprocessor = h100_has(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  p.reservedSharedMemPerBlock = h100_has(cudaDevAttrReservedSharedMemoryPerBlock);
  p.totalConstMem = h100_has(cudaDevAttrTotalConstantMemory);
  p.memPitch = h100_has(cudaDevAttrMaxPitch);
#if CUDART_VERSION < 13000
  p.clockRate = h100_has(cudaDevAttrClockRate);
  p.memoryClockRate = h100_has(cudaDevAttrMemoryClockRate);
  p.deviceOverlap = h100_has(cudaDevAttrGpuOverlap);
  p.singleToDoublePrecisionPerfRatio = h100_has(cudaDevAttrSingleToDoublePrecisionPerfRatio);
#endif
}

void describe_textures(cudaDeviceProp& p) {
  p.textureAlignment = h100_has(cudaDevAttrTextureAlignment);
  p.texturePitchAlignment = h100_has(cudaDevAttrTexturePitchAlignment);
  p.surfaceAlignment = h100_has(cudaDevAttrSurfaceAlignment);
  p.maxTexture1D = h100_has(cudaDevAttrMaxTexture1DWidth);
  p.maxTexture2D[0] = h100_has(cudaDevAttrMaxTexture2DWidth);
  p.maxTexture2D[1] = h100_has(cudaDevAttrMaxTexture2DHeight);
  p.maxTexture3D[0] = h100_has(cudaDevAttrMaxTexture3DWidth);
  p.maxTexture3D[1] = h100_has(cudaDevAttrMaxTexture3DHeight);
  p.maxTexture3D[2] = h100_has(cudaDevAttrMaxTexture3DDepth);
  p.maxTexture1DLayered[0] = h100_has(cudaDevAttrMaxTexture1DLayeredWidth);
  p.maxTexture1DLayered[1] = h100_has(cudaDevAttrMaxTexture1DLayeredLayers);
  p.maxTexture2DLayered[0] = h100_has(cudaDevAttrMaxTexture2DLayeredWidth);
  p.maxTexture2DLayered[1] = h100_has(cudaDevAttrMaxTexture2DLayeredHeight);
  p.maxTexture2DLayered[2] = h100_has(cudaDevAttrMaxTexture2DLayeredLayers);
}

}  // namespace

extern "C" {

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  const auto body = [&](Call& /*call*/) {
    require_device(device);
    cudaDeviceProp& answer = out(properties);
    answer.totalGlobalMem = h100::kMemoryBytes;
    std::strncpy(answer.name, h100::kName, sizeof answer.name - 1);
    describe_processors(answer);
    describe_textures(answer);
  };
  return api("cudaGetDeviceProperties", body, AfterFault::kWorks);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const auto body = [&](Call& /*call*/) {
    require_device(device);
    require(device_attribute(attribute).has_value());
    out(value) = h100_has(attribute);
  };
  return api(__func__, body, AfterFault::kWorks);
}

}  // extern "C"
}  // namespace cdplab::execute::host
