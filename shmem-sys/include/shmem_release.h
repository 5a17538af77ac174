/* Chooses the form of each declaration that differs between SHMEM releases. */
#ifndef ASCEND_RS_SHMEM_RELEASE_H
#define ASCEND_RS_SHMEM_RELEASE_H

/* 100, 103 or 105: major * 100 + minor. 199 is the development branch. */
#ifndef ASCEND_SHMEM_RELEASE
#define ASCEND_SHMEM_RELEASE 199
#endif

/* A member's initial value, which only C++ can state. */
#ifdef __cplusplus
#define ASCEND_CXX_DEFAULT(...) = __VA_ARGS__
#else
#define ASCEND_CXX_DEFAULT(...)
#endif

#endif
