// Waiting for words in a symmetric heap, and testing them.
#pragma once

#include <cstdio>

#include "ascend_sim/shmem/state.h"

namespace ascend_sim::shmem {

using Texts = char[2][32];

// Sleeps until `is_met(condition)`. That and `describe` only load the word.
extern "C" bool ascend_sim_shmem_wait(Caller caller, const void *word, size_t bytes, bool (*is_met)(void *),
                                      int (*describe)(void *, Texts &), void *condition);

template <class T> struct Condition {
    const volatile T *word;
    int cmp;
    T value;

    Condition(const T *address, int how, T against) : word(address), cmp(how), value(against) {
        require(cmp >= ACLSHMEM_CMP_EQ && cmp <= ACLSHMEM_CMP_LE, "a comparison does not exist, so nothing is waited for");
    }

    static bool is_met(void *condition) {
        const auto &[word, cmp, value] = *static_cast<Condition *>(condition);
        const T now = *word;
        const bool results[] = {now == value, now != value, now > value, now >= value, now < value, now <= value};
        return results[cmp];
    }

    // Writes the wanted and the seen value, and gives the comparison.
    static int describe(void *condition, Texts &texts) {
        const auto &[word, cmp, value] = *static_cast<Condition *>(condition);
        std::snprintf(texts[0], sizeof texts[0], "%.20Lg", static_cast<long double>(value));
        std::snprintf(texts[1], sizeof texts[1], "%.20Lg", static_cast<long double>(*word));
        return cmp;
    }
};

template <class T> void wait_until(T *word, int cmp, T value) {
    Condition<T> condition(word, cmp, value);
    call(ascend_sim_shmem_wait, word, sizeof(T), Condition<T>::is_met, Condition<T>::describe, &condition);
}

// A core that tests in a loop sleeps in the flush.
template <class T> bool test(T *word, int cmp, T value) {
    Condition<T> condition(word, cmp, value);
    dcci(word, SINGLE_CACHE_LINE);
    return Condition<T>::is_met(&condition);
}

// An array of words, of which `status` may leave some out. `Values` is one value for all, or an array.
template <class T, class Values> struct Words {
    T *words;
    size_t count;
    const int *status;
    int cmp;
    Values values;

    // Checks the arrays.
    Words &checked() {
        if (count != 0 && status != nullptr) touch(status, count * sizeof(int), false);
        if constexpr (std::is_pointer_v<Values>) {
            if (count != 0) touch(values, count * sizeof(T), false);
        }
        return *this;
    }

    bool takes_part(size_t index) const { return status == nullptr || status[index] == 0; }

    T value(size_t index) const {
        if constexpr (std::is_pointer_v<Values>) return values[index];
        else return values;
    }

    void wait_for_all() const {
        for (size_t index = 0; index < count; ++index) {
            if (takes_part(index)) wait_until(words + index, cmp, value(index));
        }
    }

    bool all() const {
        for (size_t index = 0; index < count; ++index) {
            if (takes_part(index) && !test(words + index, cmp, value(index))) return false;
        }
        return true;
    }

    size_t any(bool waits) const {
        for (bool goes_on = true; goes_on;) {
            goes_on = false;
            for (size_t index = 0; index < count; ++index) {
                if (!takes_part(index)) continue;
                if (test(words + index, cmp, value(index))) return index;
                goes_on = waits;
            }
        }
        return SIZE_MAX;
    }

    // The indices start at the first word that was found, and wrap around after a wait.
    size_t some(bool waits, size_t *indices) const {
        const size_t first = any(waits);
        size_t found = 0;
        for (size_t step = 0; first != SIZE_MAX && step < (waits ? count : count - first); ++step) {
            const size_t index = (first + step) % count;
            if (step != 0 && !(takes_part(index) && test(words + index, cmp, value(index)))) continue;
            touch(indices + found, sizeof index, true);
            indices[found++] = index;
        }
        return found;
    }
};

template <class T, class Values> Words<T, Values> words(T *start, size_t count, const int *status, int cmp, Values values) {
    return Words<T, Values>{start, count, status, cmp, values}.checked();
}

}  // namespace ascend_sim::shmem

ACLSHMEM_DEVICE int32_t aclshmem_signal_wait_until(int32_t *sig_addr, int cmp, int32_t cmp_val) {
    ascend_sim::shmem::wait_until(sig_addr, cmp, cmp_val);
    return *static_cast<volatile int32_t *>(sig_addr);
}

#define ASCEND_SIM_SHMEM_SEARCH(ANY, SOME, T, VALUES, WAITS)                                                                \
    ACLSHMEM_DEVICE size_t ANY(T *ivars, size_t nelems, const int *status, int cmp, VALUES values) {                       \
        return ascend_sim::shmem::words(ivars, nelems, status, cmp, values).any(WAITS);                                    \
    }                                                                                                                      \
    ACLSHMEM_DEVICE size_t SOME(T *ivars, size_t nelems, size_t *indices, const int *status, int cmp, VALUES values) {     \
        return ascend_sim::shmem::words(ivars, nelems, status, cmp, values).some(WAITS, indices);                          \
    }

#define ASCEND_SIM_SHMEM_ARRAYS(PREFIX, SUFFIX, T, VALUES)                                                                  \
    ASCEND_SIM_SHMEM_SEARCH(PREFIX##_wait_until_any##SUFFIX, PREFIX##_wait_until_some##SUFFIX, T, VALUES, true)            \
    ASCEND_SIM_SHMEM_SEARCH(PREFIX##_test_any##SUFFIX, PREFIX##_test_some##SUFFIX, T, VALUES, false)                       \
    ACLSHMEM_DEVICE void PREFIX##_wait_until_all##SUFFIX(T *ivars, size_t nelems, const int *status, int cmp, VALUES values) { \
        ascend_sim::shmem::words(ivars, nelems, status, cmp, values).wait_for_all();                                       \
    }

#define ASCEND_SIM_SHMEM_WAITS(NAME, T)                                                                                     \
    ASCEND_SIM_SHMEM_ARRAYS(aclshmem_##NAME, , T, T)                                                                       \
    ASCEND_SIM_SHMEM_ARRAYS(aclshmem_##NAME, _vector, T, T *)                                                              \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_wait_until(T *ivar, int cmp, T value) { ascend_sim::shmem::wait_until(ivar, cmp, value); } \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_wait(T *ivar, T value) { ascend_sim::shmem::wait_until(ivar, ACLSHMEM_CMP_NE, value); } \
    ACLSHMEM_DEVICE int aclshmem_##NAME##_test(T *ivar, int cmp, T value) { return ascend_sim::shmem::test(ivar, cmp, value); } \
    ACLSHMEM_DEVICE int aclshmem_##NAME##_test_all_vector(T *ivars, size_t nelems, const int *status, int cmp, T *values) { \
        return ascend_sim::shmem::words(ivars, nelems, status, cmp, values).all();                                         \
    }

ASCEND_SIM_SHMEM_COMPARABLE(ASCEND_SIM_SHMEM_WAITS)
