//! What the machine has to spare. Where it will not say, nothing is refused.

use sysinfo::System;

use crate::store::Folder;

/// In bytes.
pub fn memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    // A container's files in the cache count as used there, but give way when memory is needed.
    let allowed =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(allowed)).filter(|&free| free > 0).unwrap_or(u64::MAX)
}

/// The space for a table, with what it already takes.
pub fn disk(folder: &Folder) -> u64 {
    let free = folder.path.ancestors().find_map(|path| fs4::available_space(path).ok());
    free.unwrap_or(u64::MAX).saturating_add(folder.bytes())
}

/// An empty vector for a table that is read at random. Where it can, it asks for large pages, which spare most of
/// the misses in translating addresses.
#[allow(unsafe_code)]
pub fn large_vec<T>(capacity: usize) -> Vec<T> {
    let items = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let skipped = items.as_ptr().addr().wrapping_neg() % LARGE_PAGE;
        let length = (capacity * size_of::<T>()).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        let first = items.as_ptr().wrapping_byte_add(skipped).cast_mut().cast();
        // SAFETY: the range lies inside the vector's allocation, and this advice changes no byte of it.
        unsafe { libc::madvise(first, length, libc::MADV_HUGEPAGE) };
    }
    items
}
