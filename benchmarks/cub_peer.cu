// cub::DeviceTransform on the contiguous cases, one function for each.

#include <cstdint>
#include <cub/device/device_transform.cuh>

namespace {
template <typename T>
__device__ bool truncatedUpwards(T remainder, T divisor) {
  return remainder != 0 && (remainder ^ divisor) < 0;
}

struct Xor {
  template <typename T>
  __device__ T operator()(T a, T b) const {
    return a ^ b;
  }
};

struct FloorDiv {
  template <typename T>
  __device__ T operator()(T a, T b) const {
    T quotient = a / b;
    return quotient - truncatedUpwards<T>(a - quotient * b, b);
  }
};

struct Remainder {
  template <typename T>
  __device__ T operator()(T a, T b) const {
    T remainder = a % b;
    return truncatedUpwards(remainder, b) ? remainder + b : remainder;
  }
};

template <typename T>
struct FloorDivByScalar {
  const T *divisor;
  __device__ T operator()(T a) const { return FloorDiv()(a, __ldg(divisor)); }
};

struct Not {
  __device__ bool operator()(bool a) const { return !a; }
};

template <typename To>
struct Cast {
  template <typename T>
  __device__ To operator()(T a) const {
    return To(a);
  }
};
} // namespace

#define CASE(NAME, T, OUT, INPUTS, OP)                                         \
  extern "C" void NAME(const T *a, const T *b, OUT *out, int64_t count,        \
                       cudaStream_t stream) {                                  \
    cub::DeviceTransform::Transform(cuda::std::make_tuple INPUTS, out, count,  \
                                    OP, stream);                               \
  }
#define BINARY(NAME, T, OP) CASE(NAME##_##T, T##_t, T##_t, (a, b), OP())
#define DIVISIONS(T)                                                           \
  BINARY(floordiv, T, FloorDiv)                                                \
  BINARY(remainder, T, Remainder)                                              \
  CASE(floordiv_scalar_##T, T##_t, T##_t, (a), FloorDivByScalar<T##_t>{b})

CASE(xor_int8, int8_t, int8_t, (a, b), Xor())
CASE(xor_int32, int32_t, int32_t, (a, b), Xor())
DIVISIONS(int8)
DIVISIONS(int16)
DIVISIONS(int32)
DIVISIONS(int64)
CASE(not_bool, bool, bool, (a), Not())
CASE(cast_int32_float32, int32_t, float, (a), Cast<float>())
CASE(cast_int8_int32, int8_t, int32_t, (a), Cast<int32_t>())
CASE(cast_int16_int8, int16_t, int8_t, (a), Cast<int8_t>())
