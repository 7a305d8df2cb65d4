package v1alpha1

import "encoding/json"

// An ID is a cloud's identifier, with or without quotes.
// +kubebuilder:validation:XIntOrString
// +kubebuilder:validation:Type=""
type ID string

// UnmarshalJSON keeps a number's digits.
func (id *ID) UnmarshalJSON(data []byte) error { return textOrNumber(data, (*string)(id)) }

// A Port is a number, or a range such as 30000-32767.
// +kubebuilder:validation:XIntOrString
// +kubebuilder:validation:Type=""
type Port string

// UnmarshalJSON keeps a number's digits.
func (p *Port) UnmarshalJSON(data []byte) error { return textOrNumber(data, (*string)(p)) }

func textOrNumber(data []byte, into *string) error {
	var n json.Number
	if json.Unmarshal(data, &n) == nil {
		*into = n.String()
		return nil
	}
	return json.Unmarshal(data, into)
}
