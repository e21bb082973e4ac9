//! Reads an engine texture as plain RGBA.

use fyrox::{
    asset::untyped::UntypedResource,
    resource::texture::{Texture, TexturePixelKind as Kind},
};
use image::{DynamicImage, ImageBuffer, Luma, LumaA, Pixel, Rgb, Rgba, RgbaImage};
use texture2ddecoder as blocks;

type BlockDecoder = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

const LARGEST_SIDE: u32 = 16_384;

/// Why a loaded texture cannot be a decal's, if it cannot.
pub(crate) fn flaw(resource: &UntypedResource) -> Option<String> {
    match resource.typed_lock::<Texture>().data_ref()?.kind().rectangle_size() {
        Some(size) if size.max() > LARGEST_SIDE => Some(format!(
            "is {} by {} texels, over the limit of {LARGEST_SIDE} a side",
            size.x, size.y
        )),
        Some(_) => None,
        None => Some("is not a flat picture".to_owned()),
    }
}

/// `None` unless the resource is a loaded texture with no flaw, and pixels of its own.
pub(super) fn read(resource: &UntypedResource) -> Option<RgbaImage> {
    if flaw(resource).is_some() {
        return None;
    }
    let (kind, size, bytes) = {
        let state = resource.typed_lock::<Texture>();
        let texture = state.data_ref()?;
        (texture.pixel_kind(), texture.kind().rectangle_size()?, texture.data().to_vec())
    };
    let size = Some((size.x, size.y)).filter(|&(width, height)| width > 0 && height > 0)?;
    match kind {
        Kind::RGBA8 | Kind::SRGBA8 => plain::<Rgba<u8>>(size, &bytes),
        Kind::RGB8 | Kind::SRGB8 => plain::<Rgb<u8>>(size, &bytes),
        Kind::R8 | Kind::Luminance8 => plain::<Luma<u8>>(size, &bytes),
        Kind::RG8 | Kind::LuminanceAlpha8 => plain::<LumaA<u8>>(size, &bytes),
        Kind::RGBA16 => plain::<Rgba<u16>>(size, &bytes),
        Kind::RGB16 => plain::<Rgb<u16>>(size, &bytes),
        Kind::R16 | Kind::Luminance16 => plain::<Luma<u16>>(size, &bytes),
        Kind::RG16 | Kind::LuminanceAlpha16 => plain::<LumaA<u16>>(size, &bytes),
        Kind::RGBA32F => plain::<Rgba<f32>>(size, &bytes),
        Kind::RGB32F => plain::<Rgb<f32>>(size, &bytes),
        Kind::BGRA8 => plain::<Rgba<u8>>(size, &bytes).map(swap_red_and_blue),
        Kind::BGR8 => plain::<Rgb<u8>>(size, &bytes).map(swap_red_and_blue),
        Kind::DXT1RGB => compressed(size, &bytes, blocks::decode_bc1),
        Kind::DXT1RGBA => compressed(size, &bytes, blocks::decode_bc1a),
        Kind::DXT3RGBA => compressed(size, &bytes, blocks::decode_bc2),
        Kind::DXT5RGBA => compressed(size, &bytes, blocks::decode_bc3),
        Kind::R8RGTC => compressed(size, &bytes, blocks::decode_bc4),
        Kind::RG8RGTC => compressed(size, &bytes, blocks::decode_bc5),
        Kind::RGB16F | Kind::R32F | Kind::R16F => None,
    }
}

fn plain<P>((width, height): (u32, u32), bytes: &[u8]) -> Option<RgbaImage>
where
    P: Pixel<Subpixel: bytemuck::Pod>,
    DynamicImage: From<ImageBuffer<P, Vec<P::Subpixel>>>,
{
    let top_level = bytes.get(..width as usize * height as usize * size_of::<P>())?;
    let image =
        ImageBuffer::<P, _>::from_raw(width, height, bytemuck::pod_collect_to_vec(top_level))?;
    Some(DynamicImage::from(image).into_rgba8())
}

fn compressed(
    (width, height): (u32, u32),
    bytes: &[u8],
    decode: BlockDecoder,
) -> Option<RgbaImage> {
    let mut bgra = vec![0; width as usize * height as usize];
    decode(bytes, width as usize, height as usize, &mut bgra).ok()?;
    let bgra = bgra.into_iter().flat_map(u32::to_le_bytes).collect();
    RgbaImage::from_raw(width, height, bgra).map(swap_red_and_blue)
}

fn swap_red_and_blue(mut image: RgbaImage) -> RgbaImage {
    image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
    image
}
