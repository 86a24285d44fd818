//! The dialog that saves a table as CSV or JSON, and a plot or the map as PNG.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, channel},
    },
};

use anyhow::Context as _;
use egui::{Color32, ColorImage, Context, Frame, Id, Modal, Rect, Ui};
use strum::IntoEnumIterator as _;
use watchpost_core::files::write_atomically;
use watchpost_games::OutputKind;

use super::documents::Documents;
use crate::window::{
    session::{ExportOffer, Notice},
    system::OutputFile,
    widgets::{Answer, Destination, dialog},
};

/// Seconds for the dialog to fade, so that it is not in the picture.
const FADE_SECONDS: f64 = 0.3;
const SCREENSHOT_TIMEOUT_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter)]
enum Format {
    Png,
    Csv,
    Json,
    Markdown,
}

impl Format {
    fn extension(self) -> &'static str {
        ["png", "csv", "json", "md"][self as usize]
    }
}

impl ExportOffer {
    fn has(&self, format: Format) -> bool {
        match format {
            Format::Png => self.has_picture,
            Format::Csv | Format::Json => self.table.is_some(),
            Format::Markdown => self.markdown.is_some(),
        }
    }

    fn kind(&self, format: Format) -> OutputKind {
        match (&self.table, format) {
            (Some(table), Format::Csv) => OutputKind::Table(table.columns.clone()),
            _ => OutputKind::Unmarked,
        }
    }

    fn text(&self, format: Format) -> Option<String> {
        match format {
            Format::Png => None,
            Format::Markdown => self.markdown.clone(),
            Format::Csv => Some(self.table.as_ref()?.to_csv()),
            Format::Json => {
                let table = self.table.as_ref()?;
                let rows = || serde_json::to_string_pretty(table).expect("a table is plain data");
                Some(self.json.clone().unwrap_or_else(rows) + "\n")
            }
        }
    }
}

struct Form {
    offer: ExportOffer,
    format: Format,
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Delivery {
    File,
    Clipboard,
}

struct Capture {
    title: String,
    file: OutputFile,
    since: f64,
    /// The picture arrives here, once the screen has been asked for.
    screen: Option<Receiver<Arc<ColorImage>>>,
}

#[derive(Default)]
pub(super) struct ExportDialog {
    dialog: Option<Form>,
    capture: Option<Capture>,
    /// The last export went to this folder.
    folder: Option<PathBuf>,
}

impl ExportDialog {
    pub(super) fn is_busy(&self) -> bool {
        self.capture.is_some()
    }

    pub(super) fn open(&mut self, offer: ExportOffer) {
        let folder = self.folder.clone().or_else(|| std::env::current_dir().ok());
        self.dialog = Some(Form::new(offer, &folder.unwrap_or_default()));
    }

    /// Returns what came of an export that ended this frame.
    pub(super) fn show(&mut self, ctx: &Context, document: Option<&Documents>) -> Option<Notice> {
        let (file, contents) = self.ask(ctx).or_else(|| self.take_picture(ctx, document))?;
        Some(match file.write(|path| anyhow::Ok(write_atomically(path, &contents?)?)) {
            Ok(file) => Notice::Done(format!("Wrote {}", file.path().display())),
            Err(error) => Notice::Error(error),
        })
    }

    fn ask(&mut self, ctx: &Context) -> Option<(OutputFile, anyhow::Result<Vec<u8>>)> {
        let answer = self.dialog.as_mut()?.show(ctx)?;
        let Form { offer, format, destination } = self.dialog.take()?;
        if answer.chosen()? == Delivery::Clipboard {
            ctx.copy_text(offer.text(format)?);
            return None;
        }
        let file = destination.approve();
        self.folder = file.path().parent().map(Into::into);
        if let Some(text) = offer.text(format) {
            return Some((file, Ok(text.into_bytes())));
        }
        let since = ctx.input(|input| input.time);
        self.capture = Some(Capture { title: offer.title, file, since, screen: None });
        None
    }

    fn take_picture(
        &mut self,
        ctx: &Context,
        document: Option<&Documents>,
    ) -> Option<(OutputFile, anyhow::Result<Vec<u8>>)> {
        let capture = self.capture.as_mut()?;
        hide_pointer(ctx);
        let waited = ctx.input(|input| input.time) - capture.since;
        if waited > FADE_SECONDS && capture.screen.is_none() {
            let (sender, receiver) = channel();
            let deliver = egui::ScreenshotCallback::new(move |image| drop(sender.send(image)));
            ctx.send_viewport_cmd(egui::ViewportCommand::Screenshot(deliver));
            capture.screen = Some(receiver);
        }
        ctx.request_repaint();
        let screen = capture.screen.as_ref().and_then(|screen| screen.try_recv().ok());
        let Capture { title, file, .. } =
            self.capture.take_if(|_| screen.is_some() || waited > SCREENSHOT_TIMEOUT_SECONDS)?;
        let shown = document
            .and_then(|document| document.picture_rect(&title))
            .map(|rect| rect * ctx.pixels_per_point());
        let png = screen.zip(shown).context("the window gave no picture of it");
        Some((file, png.and_then(|(screen, pixels)| encode(&screen, pixels))))
    }
}

fn encode(screen: &ColorImage, pixels: Rect) -> anyhow::Result<Vec<u8>> {
    let whole = Rect::from_min_size(
        egui::Pos2::ZERO,
        egui::vec2(screen.width() as f32, screen.height() as f32),
    );
    let pixels = pixels.intersect(whole);
    anyhow::ensure!(pixels.size().min_elem() >= 1.0, "it is out of view");
    let image = screen.region(&pixels, None);
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, image.width().try_into()?, image.height().try_into()?);
    encoder.set_color(png::ColorType::Rgb);
    let bytes: Vec<_> =
        image.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(file)
}

/// An unseen modal takes the pointer, so that no hover card is in the picture.
fn hide_pointer(ctx: &Context) {
    let shield = Modal::new(Id::unique("picture shield"));
    shield.frame(Frame::NONE).backdrop_color(Color32::TRANSPARENT).show(ctx, |_| ());
}

impl Form {
    fn new(offer: ExportOffer, folder: &std::path::Path) -> Self {
        let format = Format::iter().find(|&format| offer.has(format)).unwrap_or(Format::Csv);
        let title = offer.title.split(':').next().unwrap_or_default().to_lowercase();
        let words: Vec<_> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let path = folder.join(format!("{}.{}", words.join("-"), format.extension()));
        Self { destination: Destination::at(&path, offer.kind(format)), offer, format }
    }

    fn show(&mut self, ctx: &Context) -> Option<Answer<Delivery>> {
        let is_named = !self.destination.path().as_os_str().is_empty();
        let buttons = [
            (self.destination.verb("Save"), Delivery::File, is_named),
            ("Copy", Delivery::Clipboard, self.format != Format::Png),
        ];
        dialog(ctx, &format!("Export “{}”", self.offer.title), &buttons, |ui| {
            ui.add_space(8.0);
            ui.horizontal(|ui| self.choose_format(ui));
            self.destination.show(ui)
        })
    }

    fn choose_format(&mut self, ui: &mut Ui) {
        for format in Format::iter().filter(|&format| self.offer.has(format)) {
            let extension = format.extension();
            if ui.radio_value(&mut self.format, format, extension.to_uppercase()).changed() {
                let path = self.destination.path().with_extension(extension);
                self.destination = Destination::at(&path, self.offer.kind(format));
            }
        }
    }
}
