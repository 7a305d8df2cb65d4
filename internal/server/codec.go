package server

import (
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
)

// encoded is a message as it is on the wire.
type encoded struct{ mem.BufferSlice }

// A codec is gRPC's own, but passes an *encoded through.
type codec struct{ encoding.CodecV2 }

func newCodec() codec { return codec{encoding.GetCodecV2(proto.Name)} }

// Marshal hands the buffers of an *encoded over to gRPC, which frees them.
func (c codec) Marshal(v any) (mem.BufferSlice, error) {
	if message, ok := v.(*encoded); ok {
		return message.BufferSlice, nil
	}
	return c.CodecV2.Marshal(v)
}

// Unmarshal keeps the buffers in an *encoded, which the caller must free.
func (c codec) Unmarshal(data mem.BufferSlice, v any) error {
	if message, ok := v.(*encoded); ok {
		data.Ref()
		message.BufferSlice = data
		return nil
	}
	return c.CodecV2.Unmarshal(data, v)
}
