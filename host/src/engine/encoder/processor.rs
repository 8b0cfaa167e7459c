//! Names the kind of processor, since it decides how an encoder's arithmetic is rounded.

/// The architecture, and whether it has each of the instructions that matrix kernels choose by.
pub fn kind() -> String {
    let features: &[bool] = &[
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("fma"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512f"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512vnni"),
        #[cfg(target_arch = "aarch64")]
        std::arch::is_aarch64_feature_detected!("dotprod"),
        #[cfg(target_arch = "aarch64")]
        std::arch::is_aarch64_feature_detected!("i8mm"),
    ];
    format!("{} {features:?}", std::env::consts::ARCH)
}
