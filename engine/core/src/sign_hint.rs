//! The hint for `To=+5`, which sets a figure that its writer probably meant to raise.

/// Returns a hint if the value in `subject.field=value` starts with a sign.
pub fn sign_hint(subject: &str, field: &str, value: &str) -> Option<String> {
    let (sign, amount) = value.split_at_checked(1)?;
    let verb = match sign {
        "+" => "add",
        // A range such as `-5..5` starts below zero, and subtracts nothing.
        "-" if !amount.contains("..") => "subtract",
        _ => return None,
    };
    let set_to = value.trim_start_matches('+');
    Some(format!(
        "{subject}.{field}={value} sets it to {set_to}; to {verb} {amount}, write \
         {subject}.{field}{sign}={amount}"
    ))
}
