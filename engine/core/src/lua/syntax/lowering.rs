//! Lays out `full_moon`'s tree as one list of nodes.

use std::{iter, ops::Range};

use full_moon::{
    ast::{
        Ast, BinOp, Block, Call, Expression, Field, FunctionArgs, FunctionBody,
        FunctionDeclaration, If, Index, LastStmt, Parameter, Prefix, Stmt, Suffix,
        TableConstructor, UnOp, Var,
    },
    tokenizer::{Symbol, TokenReference},
};

use super::{
    Kind, Operator,
    lexer::{span, symbol},
    node::NodeData,
};
use crate::name::Name;

pub(super) fn lower(ast: &Ast, source: &[u8]) -> Vec<NodeData> {
    let mut builder = Builder { source, nodes: Vec::new(), orphans: Vec::new() };
    builder.block_within(ast.nodes(), 0..source.len());
    builder.nodes
}

/// `full_moon`'s enums are open, but their other variants belong to dialects that are not enabled.
fn of_another_dialect() -> ! {
    unreachable!("only LuaJIT's syntax is parsed")
}

struct Builder<'a> {
    source: &'a [u8],
    nodes: Vec<NodeData>,
    /// The nodes that wait for their parent to be made.
    orphans: Vec<usize>,
}

impl Builder<'_> {
    /// Makes the parent of the orphans from `first` on. It spans them and the bytes of `own`.
    fn adopt(&mut self, kind: Kind, first: usize, own: impl IntoIterator<Item = Range<usize>>) {
        let index = self.nodes.len();
        let children: Box<[_]> = self.orphans.drain(first..).collect();
        let spans = children.iter().map(|&child| self.nodes[child].span.clone()).chain(own);
        let so_far = self.nodes.last().map_or(0, |last| last.span.end);
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let span = span.unwrap_or(so_far..so_far);
        let first_descendant =
            children.first().map_or(index, |&child| self.nodes[child].first_descendant);
        for &child in &children {
            self.nodes[child].parent = Some(index);
        }
        let (name, parent, declaration) = (None, None, None);
        self.nodes.push(NodeData {
            kind,
            span,
            name,
            parent,
            children,
            first_descendant,
            declaration,
        });
        self.orphans.push(index);
    }

    /// Makes a node that spans `tokens` and whatever `children` adds.
    fn node(&mut self, kind: Kind, tokens: &[&TokenReference], children: impl FnOnce(&mut Self)) {
        let first = self.orphans.len();
        children(self);
        self.adopt(kind, first, tokens.iter().map(|token| span(token)));
    }

    /// The same, with the node that was made last as its first child.
    fn wrap(&mut self, kind: Kind, tokens: &[&TokenReference], children: impl FnOnce(&mut Self)) {
        let first = self.orphans.len() - 1;
        children(self);
        self.adopt(kind, first, tokens.iter().map(|token| span(token)));
    }

    fn leaf(&mut self, kind: Kind, tokens: &[&TokenReference]) {
        self.node(kind, tokens, |_| {});
    }

    fn named(&mut self, kind: Kind, span: Range<usize>, name: Name) {
        let index = self.nodes.len();
        self.adopt(kind, self.orphans.len(), [span]);
        self.nodes[index].name = Some(name);
    }

    fn name(&mut self, kind: Kind, token: &TokenReference) {
        self.named(kind, span(token), Name::from_bytes(&self.source[span(token)]));
    }

    fn member(&mut self, kind: Kind, key: &TokenReference) {
        self.wrap(kind, &[], |this| this.name(Kind::Key, key));
    }

    fn declarations<'t>(&mut self, names: impl IntoIterator<Item = &'t TokenReference>) {
        self.node(Kind::List, &[], |this| {
            for name in names {
                this.name(Kind::Declaration, name);
            }
        });
    }

    fn expressions<'t>(&mut self, expressions: impl IntoIterator<Item = &'t Expression>) {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn values<'t>(&mut self, values: impl IntoIterator<Item = &'t Expression>) {
        self.node(Kind::List, &[], |this| this.expressions(values));
    }

    fn block(&mut self, opener: &TokenReference, block: &Block, closer: &TokenReference) {
        self.block_within(block, span(opener).end..span(closer).start);
    }

    fn block_within(&mut self, block: &Block, span: Range<usize>) {
        let first = self.orphans.len();
        for statement in block.stmts() {
            self.statement(statement);
        }
        match block.last_stmt() {
            Some(LastStmt::Break(token)) => self.leaf(Kind::Break, &[token]),
            Some(LastStmt::Return(it)) => {
                self.node(Kind::Return, &[it.token()], |this| this.expressions(it.returns()));
            }
            Some(_) => of_another_dialect(),
            None => {}
        }
        self.adopt(Kind::Block, first, [span]);
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Assignment(it) => self.node(Kind::Assignment, &[], |this| {
                this.node(Kind::List, &[], |this| {
                    for target in it.variables() {
                        this.variable(target);
                    }
                });
                this.values(it.expressions());
            }),
            Stmt::LocalAssignment(it) => self.node(Kind::Local, &[it.local_token()], |this| {
                this.declarations(it.names());
                this.values(it.expressions());
            }),
            Stmt::LocalFunction(it) => {
                self.node(Kind::LocalFunction, &[it.local_token()], |this| {
                    this.declarations([it.name()]);
                    this.node(Kind::List, &[], |this| this.function(&[], it.body(), false));
                });
            }
            Stmt::FunctionDeclaration(it) => self.function_statement(it),
            Stmt::FunctionCall(it) => self.chain(it.prefix(), it.suffixes()),
            Stmt::Do(it) => self.node(Kind::Do, &[it.do_token(), it.end_token()], |this| {
                this.block(it.do_token(), it.block(), it.end_token());
            }),
            Stmt::While(it) => {
                self.node(Kind::While, &[it.while_token(), it.end_token()], |this| {
                    this.expression(it.condition());
                    this.block(it.do_token(), it.block(), it.end_token());
                });
            }
            Stmt::Repeat(it) => self.node(Kind::Repeat, &[it.repeat_token()], |this| {
                this.block(it.repeat_token(), it.block(), it.until_token());
                this.expression(it.until());
            }),
            Stmt::If(it) => {
                self.node(Kind::If, &[it.if_token(), it.end_token()], |this| this.branches(it));
            }
            Stmt::NumericFor(it) => {
                self.node(Kind::NumericFor, &[it.for_token(), it.end_token()], |this| {
                    this.declarations([it.index_variable()]);
                    this.values([it.start(), it.end()].into_iter().chain(it.step()));
                    this.block(it.do_token(), it.block(), it.end_token());
                });
            }
            Stmt::GenericFor(it) => {
                self.node(Kind::GenericFor, &[it.for_token(), it.end_token()], |this| {
                    this.declarations(it.names());
                    this.values(it.expressions());
                    this.block(it.do_token(), it.block(), it.end_token());
                });
            }
            Stmt::Goto(it) => self.leaf(Kind::Goto, &[it.goto_token(), it.label_name()]),
            Stmt::Label(it) => self.leaf(Kind::Label, &[it.left_colons(), it.right_colons()]),
            _ => of_another_dialect(),
        }
    }

    fn branches(&mut self, statement: &If) {
        let others = || statement.else_if().into_iter().flatten();
        let branches =
            iter::once((statement.condition(), statement.then_token(), statement.block()))
                .chain(others().map(|it| (it.condition(), it.then_token(), it.block())));
        let last_closer = statement.else_token().unwrap_or(statement.end_token());
        let closers = others().map(full_moon::ast::ElseIf::else_if_token).chain([last_closer]);
        for ((condition, then, block), closer) in branches.zip(closers) {
            self.expression(condition);
            self.block(then, block, closer);
        }
        if let Some(block) = statement.else_block() {
            self.block(last_closer, block, statement.end_token());
        }
    }

    fn function_statement(&mut self, statement: &FunctionDeclaration) {
        let method = statement.name().method_name();
        self.node(Kind::FunctionStatement, &[statement.function_token()], |this| {
            this.node(Kind::List, &[], |this| {
                for (index, name) in statement.name().names().iter().enumerate() {
                    match index {
                        0 => this.name(Kind::Variable, name),
                        _ => this.member(Kind::Member, name),
                    }
                }
                if let Some(name) = method {
                    this.member(Kind::Method, name);
                }
            });
            this.node(Kind::List, &[], |this| {
                this.function(&[], statement.body(), method.is_some());
            });
        });
    }

    /// Without its keyword, the function's span starts at its parameters.
    fn function(&mut self, keyword: &[&TokenReference], body: &FunctionBody, is_method: bool) {
        let (open, close) = body.parameters_parentheses().tokens();
        self.node(Kind::Function, &[keyword, &[body.end_token()]].concat(), |this| {
            if is_method {
                this.named(Kind::Declaration, span(open).start..span(open).start, "self".into());
            }
            this.node(Kind::List, &[open, close], |this| {
                for parameter in body.parameters() {
                    match parameter {
                        Parameter::Name(name) => this.name(Kind::Declaration, name),
                        Parameter::Ellipsis(dots) => this.leaf(Kind::Varargs, &[dots]),
                        _ => of_another_dialect(),
                    }
                }
            });
            this.block(close, body.block(), body.end_token());
        });
    }

    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { lhs, binop, rhs } => {
                self.node(Kind::Operation(binary(binop)), &[], |this| {
                    this.expressions([&**lhs, rhs]);
                });
            }
            Expression::UnaryOperator { unop, expression } => {
                let operator = match unop {
                    UnOp::Not(_) => Operator::Not,
                    UnOp::Minus(_) => Operator::Negate,
                    _ => Operator::Tight,
                };
                self.node(Kind::Operation(operator), &[unop.token()], |this| {
                    this.expression(expression);
                });
            }
            Expression::Parentheses { contained, expression } => {
                let (open, close) = contained.tokens();
                self.node(Kind::Parentheses, &[open, close], |this| this.expression(expression));
            }
            Expression::Function(it) => self.function(&[it.function_token()], it.body(), false),
            Expression::FunctionCall(it) => self.chain(it.prefix(), it.suffixes()),
            Expression::TableConstructor(table) => self.table(table),
            Expression::Number(token) => self.leaf(Kind::Number, &[token]),
            Expression::String(token) => self.leaf(Kind::String, &[token]),
            Expression::Symbol(token) => {
                let kind = match symbol(token) {
                    Some(Symbol::Nil) => Kind::Nil,
                    Some(Symbol::True) => Kind::True,
                    Some(Symbol::False) => Kind::False,
                    _ => Kind::Varargs,
                };
                self.leaf(kind, &[token]);
            }
            Expression::Var(variable) => self.variable(variable),
            _ => of_another_dialect(),
        }
    }

    fn variable(&mut self, variable: &Var) {
        match variable {
            Var::Name(name) => self.name(Kind::Variable, name),
            Var::Expression(it) => self.chain(it.prefix(), it.suffixes()),
            _ => of_another_dialect(),
        }
    }

    /// `a.b[c]:d()` becomes a node for each step, which holds the steps before it.
    fn chain<'t>(&mut self, prefix: &Prefix, suffixes: impl Iterator<Item = &'t Suffix>) {
        match prefix {
            Prefix::Name(name) => self.name(Kind::Variable, name),
            Prefix::Expression(expression) => self.expression(expression),
            _ => of_another_dialect(),
        }
        for suffix in suffixes {
            match suffix {
                Suffix::Index(Index::Dot { name, .. }) => self.member(Kind::Member, name),
                Suffix::Index(Index::Brackets { brackets, expression }) => {
                    self.wrap(Kind::Index, &[brackets.tokens().1], |this| {
                        this.expression(expression);
                    });
                }
                Suffix::Call(Call::AnonymousCall(arguments)) => self.call(arguments),
                Suffix::Call(Call::MethodCall(method)) => {
                    self.member(Kind::Method, method.name());
                    self.call(method.args());
                }
                _ => of_another_dialect(),
            }
        }
    }

    fn call(&mut self, arguments: &FunctionArgs) {
        self.wrap(Kind::Call, &[], |this| match arguments {
            FunctionArgs::Parentheses { parentheses, arguments } => {
                let (open, close) = parentheses.tokens();
                this.node(Kind::Arguments, &[open, close], |this| this.expressions(arguments));
            }
            FunctionArgs::String(token) => {
                this.node(Kind::Arguments, &[], |this| this.leaf(Kind::String, &[token]));
            }
            FunctionArgs::TableConstructor(table) => {
                this.node(Kind::Arguments, &[], |this| this.table(table));
            }
            _ => of_another_dialect(),
        });
    }

    fn table(&mut self, table: &TableConstructor) {
        let (open, close) = table.braces().tokens();
        self.node(Kind::Table, &[open, close], |this| {
            for field in table.fields() {
                this.field(field);
            }
        });
    }

    fn field(&mut self, field: &Field) {
        match field {
            Field::ExpressionKey { brackets, key, value, .. } => {
                self.node(Kind::Field, &[brackets.tokens().0], |this| {
                    this.expressions([&**key, value]);
                });
            }
            Field::NameKey { key, value, .. } => self.node(Kind::Field, &[], |this| {
                this.name(Kind::Key, key);
                this.expression(value);
            }),
            Field::NoKey(value) => self.node(Kind::Field, &[], |this| this.expression(value)),
            _ => of_another_dialect(),
        }
    }
}

fn binary(operator: &BinOp) -> Operator {
    match operator {
        BinOp::Or(_) => Operator::Or,
        BinOp::And(_) => Operator::And,
        BinOp::TwoEqual(_) | BinOp::TildeEqual(_) => Operator::Equality,
        BinOp::LessThan(_)
        | BinOp::LessThanEqual(_)
        | BinOp::GreaterThan(_)
        | BinOp::GreaterThanEqual(_) => Operator::Order,
        BinOp::TwoDots(_) => Operator::Concatenate,
        BinOp::Plus(_) => Operator::Add,
        BinOp::Minus(_) => Operator::Subtract,
        _ => Operator::Tight,
    }
}
