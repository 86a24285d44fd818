//! Turns away source that would exhaust the stack or the memory, before the parser sees it.

use full_moon::{
    ast::BinOp,
    tokenizer::{Symbol, Token, TokenKind, TokenReference, TokenizerError},
};

use super::{SyntaxError, lexer::symbol};

/// How many brackets, blocks and operators may lie above any one token. LuaJIT itself stops at 200,
/// except in a chain of operators that group to the left.
pub(super) const MOST_LEVELS: usize = 1000;
/// The parser takes a few hundred bytes for each token, and it counts blanks as tokens.
const MOST_TOKENS: usize = 1_000_000;

/// The inside of a pair of brackets, or of a block.
#[derive(Default)]
struct Group {
    closer: Option<Symbol>,
    /// How many operators the expression that is being read has so far.
    operators: usize,
    /// The height of the tallest group in that expression.
    tallest_operand: usize,
    /// The height of the tallest expression so far.
    height: usize,
}

fn closer_of(opener: Symbol) -> Option<Symbol> {
    Some(match opener {
        Symbol::LeftParen => Symbol::RightParen,
        Symbol::LeftBrace => Symbol::RightBrace,
        Symbol::LeftBracket => Symbol::RightBracket,
        Symbol::Function | Symbol::Do | Symbol::If => Symbol::End,
        Symbol::Repeat => Symbol::Until,
        _ => return None,
    })
}

fn is_closer(symbol: Symbol) -> bool {
    use Symbol::{End, RightBrace, RightBracket, RightParen, Until};
    matches!(symbol, RightParen | RightBrace | RightBracket | End | Until)
}

fn is_operator(token: &Token) -> bool {
    let reference = || TokenReference::new(Vec::new(), token.clone(), Vec::new());
    symbol(token).is_some_and(|symbol| {
        matches!(symbol, Symbol::Not | Symbol::Hash)
            || BinOp::precedence_of_token(&reference()).is_some()
    })
}

/// No expression goes on past one of these.
fn ends_expression(symbol: Symbol) -> bool {
    use Symbol::{Comma, Equal, Semicolon, Then};
    matches!(symbol, Comma | Equal | Semicolon | Then)
}

/// The tokens other than blanks, if they are sound and within the limits.
pub(super) fn checked(
    tokens: impl Iterator<Item = Result<Token, TokenizerError>>,
) -> Result<Vec<Token>, SyntaxError> {
    let mut kept = Vec::new();
    let mut group = Group::default();
    let mut outer = Vec::new();
    let mut follows_closer = false;
    for (count, token) in tokens.enumerate() {
        let token = token.map_err(|error| {
            SyntaxError::new(error.position().line(), error.error().to_string())
        })?;
        let refuse = |message: String| SyntaxError::new(token.start_position().line(), message);
        match symbol(&token) {
            Some(opener) if let closer @ Some(_) = closer_of(opener) => {
                outer.push(std::mem::replace(&mut group, Group { closer, ..Group::default() }));
            }
            Some(closer) if is_closer(closer) => {
                let around = outer.pop().filter(|_| group.closer == Some(closer));
                let height = group.height + 1;
                group = around.ok_or_else(|| refuse(format!("unexpected `{closer}`")))?;
                group.tallest_operand = group.tallest_operand.max(height);
            }
            Some(symbol) if ends_expression(symbol) => {
                (group.operators, group.tallest_operand) = (0, 0);
            }
            // A name straight after a closing bracket starts the next statement.
            None if follows_closer && token.token_kind() == TokenKind::Identifier => {
                (group.operators, group.tallest_operand) = (0, 0);
            }
            _ => group.operators += usize::from(is_operator(&token)),
        }
        if !token.token_type().is_trivia() {
            follows_closer = symbol(&token).is_some_and(is_closer);
        }
        group.height = group.height.max(group.operators + group.tallest_operand);
        if group.height.max(outer.len()) > MOST_LEVELS {
            return Err(refuse(format!("the code is more than {MOST_LEVELS} levels deep")));
        }
        if count > MOST_TOKENS {
            return Err(refuse(format!("the script has more than {MOST_TOKENS} tokens")));
        }
        match (token.token_kind(), group.closer) {
            (TokenKind::Eof, Some(closer)) => return Err(refuse(format!("expected `{closer}`"))),
            (TokenKind::Whitespace, _) => {}
            _ => kept.push(token),
        }
    }
    Ok(kept)
}
