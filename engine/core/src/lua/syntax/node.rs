//! The nodes of a syntax tree, and the questions that each can answer.

use std::{
    fmt,
    hash::{Hash, Hasher},
    iter,
    ops::Range,
    ptr,
};

use super::{Letter, SyntaxTree, strings};
use crate::name::Name;

/// What a node is. Each kind says what its children are, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Statements. Its span is all that lies between the keywords around it.
    Block,
    /// Names, parameters, targets or values, with commas between them.
    List,
    /// `local a, b = 1, 2`: a list of declarations and a list of values.
    Local,
    /// `local function f() end`, with the same children as a `Local`.
    LocalFunction,
    /// `a, b.c = 1, 2`: a list of targets and a list of values.
    Assignment,
    /// `function a.b() end`, with the same children as an `Assignment`.
    FunctionStatement,
    /// A block.
    Do,
    /// A condition and a block.
    While,
    /// A block and a condition.
    Repeat,
    /// Each condition followed by its block, and then the block after `else`, if there is one.
    If,
    /// `for i = 1, 2 do end`: a list of one declaration, a list of values and a block.
    NumericFor,
    /// `for k, v in f() do end`: a list of declarations, a list of values and a block.
    GenericFor,
    /// Its values.
    Return,
    Break,
    Goto,
    Label,

    Nil,
    True,
    False,
    /// `...`, as a value or a parameter.
    Varargs,
    Number,
    String,
    /// A list of parameters and a block. A method has a declaration of `self` before these.
    Function,
    /// Its fields.
    Table,
    /// A field of a table. It has a `Key` or an expression in brackets, if it has either, and then its
    /// value.
    Field,
    /// Its one or two operands.
    Operation(Operator),
    /// One expression.
    Parentheses,
    /// A name where it brings a local variable into being.
    Declaration,
    /// A name where a local or a global variable is read or assigned to.
    Variable,
    /// A name that is no variable: the `b` of `a.b`, `a:b()` or `{ b = 1 }`.
    Key,
    /// `a.b`: an expression and a `Key`.
    Member,
    /// `a:b`: an expression and a `Key`.
    Method,
    /// `a[b]`: two expressions.
    Index,
    /// What is called, and its `Arguments`. In a block it is a statement.
    Call,
    /// The arguments of a call. Its span includes their parentheses, if they have any.
    Arguments,
}

/// An operator, or a family of those that bind alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Not,
    /// `==` or `~=`.
    Equality,
    /// `<`, `<=`, `>` or `>=`.
    Order,
    Concatenate,
    Add,
    Subtract,
    Negate,
    /// `*`, `/`, `%`, `^` or `#`, all of which bind more tightly than a sum.
    Tight,
}

#[derive(Debug)]
pub(super) struct NodeData {
    pub kind: Kind,
    pub span: Range<usize>,
    pub name: Option<Name>,
    pub parent: Option<usize>,
    pub children: Box<[usize]>,
    pub first_descendant: usize,
    /// A local variable was declared at this node.
    pub declaration: Option<usize>,
}

/// One statement, expression or other part of a script.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a SyntaxTree,
    index: usize,
}

impl<'a> Node<'a> {
    pub(super) fn new(tree: &'a SyntaxTree, index: usize) -> Self {
        Self { tree, index }
    }

    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// Tells it from every other node of its tree.
    pub fn id(self) -> usize {
        self.index
    }

    pub fn tree(self) -> &'a SyntaxTree {
        self.tree
    }

    pub fn kind(self) -> Kind {
        self.data().kind
    }

    /// Its bytes in the file, from its first token to its last.
    pub fn span(self) -> Range<usize> {
        self.data().span.clone()
    }

    pub fn bytes(self) -> &'a [u8] {
        &self.tree.source[self.span()]
    }

    /// The line that it starts on.
    pub fn line(self) -> u32 {
        self.tree.line_at(self.span().start)
    }

    pub fn last_line(self) -> u32 {
        self.tree.line_at(self.span().end.saturating_sub(1))
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.at(self.data().parent?))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.data().children.iter().map(move |&index| self.at(index))
    }

    pub fn child(self, position: usize) -> Option<Self> {
        Some(self.at(*self.data().children.get(position)?))
    }

    /// Which of its parent's children it is.
    pub fn position(self) -> Option<usize> {
        self.parent()?.data().children.binary_search(&self.index).ok()
    }

    /// Itself, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// All that is inside it, each node after its own children, and last of all itself.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.data().first_descendant..=self.index).map(move |index| self.at(index))
    }

    /// The statement that it is, or the innermost that it is a part of.
    pub fn statement(self) -> Option<Self> {
        self.ancestors().find(|node| node.parent().is_some_and(|it| it.kind() == Kind::Block))
    }

    /// The function that it is, or the innermost that it is a part of.
    pub fn function(self) -> Option<Self> {
        self.ancestors().find(|node| node.kind() == Kind::Function)
    }

    /// The first block of a function or a statement.
    pub fn body(self) -> Option<Self> {
        self.children().find(|child| child.kind() == Kind::Block)
    }

    /// The parameters that a function is written with, or the variables of a loop or an assignment.
    pub fn variables(self) -> impl Iterator<Item = Self> {
        self.children()
            .find(|child| child.kind() == Kind::List)
            .into_iter()
            .flat_map(Self::children)
    }

    /// The name of a variable, a declaration or a key, or the last word of `a.b` or `a:b`.
    pub fn name(self) -> Option<&'a str> {
        let word =
            if matches!(self.kind(), Kind::Member | Kind::Method) { self.child(1)? } else { self };
        word.data().name.as_ref().map(Name::as_str)
    }

    /// The `a` of `a.b.c`, or of `a` alone. `None` if it is anything but names and dots.
    pub fn path_start(self) -> Option<Self> {
        let mut inwards = iter::successors(Some(self), |node| node.child(0));
        inwards
            .find(|node| !matches!(node.kind(), Kind::Member | Kind::Method))
            .filter(|node| matches!(node.kind(), Kind::Variable | Kind::Declaration))
    }

    /// The declaration of the local variable that it names.
    pub fn declaration(self) -> Option<Self> {
        match self.kind() {
            Kind::Declaration => Some(self),
            _ => Some(self.at(self.data().declaration?)),
        }
    }

    /// The name of the global variable that it is.
    pub fn global(self) -> Option<&'a str> {
        self.name().filter(|_| self.kind() == Kind::Variable && self.declaration().is_none())
    }

    /// Whether both name one variable.
    pub fn is_same_variable(self, other: Self) -> bool {
        match self.declaration() {
            Some(declaration) => other.declaration() == Some(declaration),
            None => self.global().is_some() && self.global() == other.global(),
        }
    }

    /// The assignment, `local` or function statement whose list on this side it is in.
    fn assignment(self, side: usize) -> Option<Self> {
        use Kind::{Assignment, FunctionStatement, Local, LocalFunction};
        let list = self.parent().filter(|list| list.position() == Some(side))?;
        list.parent().filter(|statement| {
            matches!(statement.kind(), Assignment | FunctionStatement | Local | LocalFunction)
        })
    }

    /// Whether it stands on the left of an assignment, or is the name in a function statement.
    pub fn is_target(self) -> bool {
        self.assignment(0).is_some()
    }

    /// Gives the expression that is assigned to this target.
    pub fn assigned_value(self) -> Option<Self> {
        self.assignment(0)?.child(1)?.child(self.position()?)
    }

    /// Gives the target that this value is assigned to, or its key in a table.
    pub fn assigned_to(self) -> Option<Self> {
        match self.parent()? {
            field if field.kind() == Kind::Field => field.child(0).filter(|&key| key != self),
            _ => self.assignment(1)?.child(0)?.child(self.position()?),
        }
    }

    /// The expression without any parentheses that it starts and ends with.
    pub fn without_parentheses(self) -> Self {
        let mut inwards = iter::successors(Some(self), |node| node.child(0));
        inwards.find(|node| node.kind() != Kind::Parentheses).unwrap_or(self)
    }

    /// The expression together with any parentheses that hold nothing else.
    pub fn with_parentheses(self) -> Self {
        let around = self.ancestors().skip(1).take_while(|node| node.kind() == Kind::Parentheses);
        around.last().unwrap_or(self)
    }

    pub fn as_call(self) -> Option<Call<'a>> {
        let (callee, arguments) = (self.child(0)?, self.child(1)?);
        (self.kind() == Kind::Call).then_some(Call { node: self, callee, arguments })
    }

    /// The call that it is a whole argument of.
    pub fn passed_to(self) -> Option<Call<'a>> {
        let list = self.with_parentheses().parent().filter(|it| it.kind() == Kind::Arguments)?;
        list.parent()?.as_call()
    }

    /// Whether an expression is only asked if it is there: `if x then`, `x or 0`, `x == nil`.
    pub fn is_tested(self) -> bool {
        let whole = self.with_parentheses();
        whole.parent().is_some_and(|parent| match parent.kind() {
            Kind::If
            | Kind::While
            | Kind::Repeat
            | Kind::Operation(Operator::Or | Operator::And | Operator::Not) => true,
            Kind::Operation(Operator::Equality) => {
                parent.children().any(|it| it.kind() == Kind::Nil)
            }
            _ => self.passed_to().is_some_and(|call| {
                matches!(call.callee.global(), Some("type" | "assert"))
                    && whole.position() == Some(0)
            }),
        })
    }

    /// The value of a string literal.
    pub fn string(self) -> Option<Name> {
        (self.kind() == Kind::String).then(|| strings::value(&self.tree.source, self.span()))
    }

    /// The bytes of a string literal's value. There are none for any other node.
    pub fn letters(self) -> impl Iterator<Item = Letter> {
        let literal = (self.kind() == Kind::String).then(|| self.span());
        literal.into_iter().flat_map(move |span| strings::letters(&self.tree.source, span))
    }

    /// The value of a whole decimal number, which may have a minus sign.
    pub fn integer(self) -> Option<i32> {
        let is_negative = self.kind() == Kind::Operation(Operator::Negate);
        let digits = if is_negative { self.child(0)? } else { self };
        let size: i32 = str::from_utf8(digits.bytes()).ok()?.parse().ok()?;
        Some(if is_negative { -size } else { size })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.tree, other.tree) && self.index == other.index
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (ptr::from_ref(self.tree), self.index).hash(state);
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.kind(), self.span())
    }
}

/// A node of [`Kind::Call`], taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call<'a> {
    pub node: Node<'a>,
    pub callee: Node<'a>,
    pub arguments: Node<'a>,
}

impl<'a> Call<'a> {
    /// The last word of what is called. It is empty for the likes of `handlers[1]()`.
    pub fn name(self) -> &'a str {
        self.callee.name().unwrap_or_default()
    }

    /// The object before a method's colon is not counted.
    pub fn argument(self, position: usize) -> Option<Node<'a>> {
        self.arguments.child(position)
    }

    /// The line that Lua gives for the call, which is the one where its arguments open.
    pub fn line(self) -> u32 {
        self.arguments.line()
    }
}
