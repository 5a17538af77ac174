/* Put and get. */
#ifndef ASCEND_RS_HOST_DATA_PLANE_SHMEM_HOST_RMA_H
#define ASCEND_RS_HOST_DATA_PLANE_SHMEM_HOST_RMA_H

#include <stddef.h>
#include <stdint.h>

#include "acl/acl_base_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum aclshmem_block_mode_t {
    NO_NBI = 0,
    NBI = 1,
} aclshmem_block_mode_t;

char aclshmem_char_g(char *src, int32_t pe);
void aclshmem_char_get(char *dest, char *source, size_t nelems, int pe);
void aclshmem_char_get_nbi(char *dest, char *source, size_t nelems, int pe);
void aclshmem_char_iget(char *dest, char *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_char_iput(char *dest, char *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_char_p(char *dst, const char value, int pe);
void aclshmem_char_put(char *dest, char *source, size_t nelems, int pe);
void aclshmem_char_put_nbi(char *dest, char *source, size_t nelems, int pe);
double aclshmem_double_g(double *src, int32_t pe);
void aclshmem_double_get(double *dest, double *source, size_t nelems, int pe);
void aclshmem_double_get_nbi(double *dest, double *source, size_t nelems, int pe);
void aclshmem_double_iget(double *dest, double *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_double_iput(double *dest, double *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_double_p(double *dst, const double value, int pe);
void aclshmem_double_put(double *dest, double *source, size_t nelems, int pe);
void aclshmem_double_put_nbi(double *dest, double *source, size_t nelems, int pe);
float aclshmem_float_g(float *src, int32_t pe);
void aclshmem_float_get(float *dest, float *source, size_t nelems, int pe);
void aclshmem_float_get_nbi(float *dest, float *source, size_t nelems, int pe);
void aclshmem_float_iget(float *dest, float *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_float_iput(float *dest, float *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_float_p(float *dst, const float value, int pe);
void aclshmem_float_put(float *dest, float *source, size_t nelems, int pe);
void aclshmem_float_put_nbi(float *dest, float *source, size_t nelems, int pe);
void aclshmem_get128(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get128_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get16(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get16_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get32(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get32_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get64(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get64_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get8(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_get8_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_getmem(void *dst, void *src, size_t elem_size, int32_t pe);
void aclshmem_getmem_nbi(void *dst, void *src, size_t elem_size, int32_t pe);
void aclshmem_iget128(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iget16(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iget32(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iget64(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iget8(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
int16_t aclshmem_int16_g(int16_t *src, int32_t pe);
void aclshmem_int16_get(int16_t *dest, int16_t *source, size_t nelems, int pe);
void aclshmem_int16_get_nbi(int16_t *dest, int16_t *source, size_t nelems, int pe);
void aclshmem_int16_iget(int16_t *dest, int16_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int16_iput(int16_t *dest, int16_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int16_p(int16_t *dst, const int16_t value, int pe);
void aclshmem_int16_put(int16_t *dest, int16_t *source, size_t nelems, int pe);
void aclshmem_int16_put_nbi(int16_t *dest, int16_t *source, size_t nelems, int pe);
int32_t aclshmem_int32_g(int32_t *src, int32_t pe);
void aclshmem_int32_get(int32_t *dest, int32_t *source, size_t nelems, int pe);
void aclshmem_int32_get_nbi(int32_t *dest, int32_t *source, size_t nelems, int pe);
void aclshmem_int32_iget(int32_t *dest, int32_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int32_iput(int32_t *dest, int32_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int32_p(int32_t *dst, const int32_t value, int pe);
void aclshmem_int32_put(int32_t *dest, int32_t *source, size_t nelems, int pe);
void aclshmem_int32_put_nbi(int32_t *dest, int32_t *source, size_t nelems, int pe);
int64_t aclshmem_int64_g(int64_t *src, int32_t pe);
void aclshmem_int64_get(int64_t *dest, int64_t *source, size_t nelems, int pe);
void aclshmem_int64_get_nbi(int64_t *dest, int64_t *source, size_t nelems, int pe);
void aclshmem_int64_iget(int64_t *dest, int64_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int64_iput(int64_t *dest, int64_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int64_p(int64_t *dst, const int64_t value, int pe);
void aclshmem_int64_put(int64_t *dest, int64_t *source, size_t nelems, int pe);
void aclshmem_int64_put_nbi(int64_t *dest, int64_t *source, size_t nelems, int pe);
int8_t aclshmem_int8_g(int8_t *src, int32_t pe);
void aclshmem_int8_get(int8_t *dest, int8_t *source, size_t nelems, int pe);
void aclshmem_int8_get_nbi(int8_t *dest, int8_t *source, size_t nelems, int pe);
void aclshmem_int8_iget(int8_t *dest, int8_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int8_iput(int8_t *dest, int8_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_int8_p(int8_t *dst, const int8_t value, int pe);
void aclshmem_int8_put(int8_t *dest, int8_t *source, size_t nelems, int pe);
void aclshmem_int8_put_nbi(int8_t *dest, int8_t *source, size_t nelems, int pe);
void aclshmem_iput128(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iput16(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iput32(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iput64(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_iput8(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void *aclshmem_ptr(void *ptr, int pe);
void aclshmem_put128(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put128_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put16(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put16_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put32(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put32_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put64(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put64_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put8(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_put8_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe);
void aclshmem_putmem(void *dst, void *src, size_t elem_size, int32_t pe);
void aclshmem_putmem_nbi(void *dst, void *src, size_t elem_size, int32_t pe);
uint16_t aclshmem_uint16_g(uint16_t *src, int32_t pe);
void aclshmem_uint16_get(uint16_t *dest, uint16_t *source, size_t nelems, int pe);
void aclshmem_uint16_get_nbi(uint16_t *dest, uint16_t *source, size_t nelems, int pe);
void aclshmem_uint16_iget(uint16_t *dest, uint16_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint16_iput(uint16_t *dest, uint16_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint16_p(uint16_t *dst, const uint16_t value, int pe);
void aclshmem_uint16_put(uint16_t *dest, uint16_t *source, size_t nelems, int pe);
void aclshmem_uint16_put_nbi(uint16_t *dest, uint16_t *source, size_t nelems, int pe);
uint32_t aclshmem_uint32_g(uint32_t *src, int32_t pe);
void aclshmem_uint32_get(uint32_t *dest, uint32_t *source, size_t nelems, int pe);
void aclshmem_uint32_get_nbi(uint32_t *dest, uint32_t *source, size_t nelems, int pe);
void aclshmem_uint32_iget(uint32_t *dest, uint32_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint32_iput(uint32_t *dest, uint32_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint32_p(uint32_t *dst, const uint32_t value, int pe);
void aclshmem_uint32_put(uint32_t *dest, uint32_t *source, size_t nelems, int pe);
void aclshmem_uint32_put_nbi(uint32_t *dest, uint32_t *source, size_t nelems, int pe);
uint64_t aclshmem_uint64_g(uint64_t *src, int32_t pe);
void aclshmem_uint64_get(uint64_t *dest, uint64_t *source, size_t nelems, int pe);
void aclshmem_uint64_get_nbi(uint64_t *dest, uint64_t *source, size_t nelems, int pe);
void aclshmem_uint64_iget(uint64_t *dest, uint64_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint64_iput(uint64_t *dest, uint64_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint64_p(uint64_t *dst, const uint64_t value, int pe);
void aclshmem_uint64_put(uint64_t *dest, uint64_t *source, size_t nelems, int pe);
void aclshmem_uint64_put_nbi(uint64_t *dest, uint64_t *source, size_t nelems, int pe);
uint8_t aclshmem_uint8_g(uint8_t *src, int32_t pe);
void aclshmem_uint8_get(uint8_t *dest, uint8_t *source, size_t nelems, int pe);
void aclshmem_uint8_get_nbi(uint8_t *dest, uint8_t *source, size_t nelems, int pe);
void aclshmem_uint8_iget(uint8_t *dest, uint8_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint8_iput(uint8_t *dest, uint8_t *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe);
void aclshmem_uint8_p(uint8_t *dst, const uint8_t value, int pe);
void aclshmem_uint8_put(uint8_t *dest, uint8_t *source, size_t nelems, int pe);
void aclshmem_uint8_put_nbi(uint8_t *dest, uint8_t *source, size_t nelems, int pe);
void aclshmemx_getmem_on_stream(void *dst, void *src, size_t elem_size, int32_t pe, aclrtStream stream);
void aclshmemx_putmem_on_stream(void *dst, void *src, size_t elem_size, int32_t pe, aclrtStream stream);
/** Since 1.5.1. */
void aclshmemx_quiet_on_stream(aclrtStream stream);
int aclshmemx_set_mte_config(uint64_t offset, uint32_t ub_size, uint32_t sync_id);
/** Since 1.3.0. */
int aclshmemx_set_rdma_config(uint64_t offset, uint32_t ub_size, uint32_t sync_id);
int aclshmemx_set_sdma_config(uint64_t offset, uint32_t ub_size, uint32_t sync_id);
/** Since master. */
int aclshmemx_set_udma_config(uint64_t offset, uint32_t ub_size, uint32_t sync_id);

#ifdef __cplusplus
}
#endif

#endif
