//! Open questions about the reading, set beside the answer that they could change.

use super::{Block, Document, Heading, Language, Message, SectionId, Tone};

pub struct WithDoubts<'a> {
    pub document: Box<dyn Document + 'a>,
    pub doubts: Vec<Message>,
    pub language: Language,
}

impl Document for WithDoubts<'_> {
    fn outline(&self) -> Vec<Heading> {
        self.document.outline()
    }

    fn section(&self, id: SectionId) -> Vec<Block> {
        let mut blocks = self.document.section(id);
        if id == SectionId::Answer {
            let title = self.language.pick(
                "Check this first: it can change the answer.",
                "先に確認してください。結果が変わる可能性があります。",
            );
            let note = |doubt: &Message| Block::Note {
                tone: Tone::Warning,
                title: Some(title.into()),
                text: doubt.message.clone(),
            };
            let after_headline = blocks.len().min(1);
            blocks.splice(after_headline..after_headline, self.doubts.iter().map(note));
        }
        blocks
    }
}
